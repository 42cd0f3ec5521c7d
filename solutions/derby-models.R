derby <- read.csv("derby-models.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

models <- list(
  main = lm(speed ~ starters + yearnew + condition, data = derby),
  curved = lm(speed ~ starters + yearnew + I(yearnew^2) + condition, data = derby),
  crossed = lm(speed ~ starters + yearnew * condition, data = derby)
)
for (name in names(models)) {
  say(paste0(name, ".r2"), round(summary(models[[name]])$r.squared, 3))
  say(paste0(name, ".adj_r2"), round(summary(models[[name]])$adj.r.squared, 3))
  say(paste0(name, ".aic"), round(AIC(models[[name]]), 3))
  say(paste0(name, ".bic"), round(BIC(models[[name]]), 3))
}

square <- summary(models$curved)$coefficients["I(yearnew^2)", ]
say("square.estimate", signif(square["Estimate"], 5))
say("square.t", round(square["t value"], 3))
say("square.p", format.pval(square["Pr(>|t|)"], 3))
say("square.decision", decide(square["Pr(>|t|)"]))

best <- names(which.min(sapply(models, BIC)))
say("choice.best", best)

model <- models[[best]]
e <- residuals(model)
x <- model.matrix(model)[, -1]
breusch_pagan <- length(e) * summary(lm(e^2 ~ x))$r.squared
say("checks.normality_p", signif(shapiro.test(e)$p.value, 3))
say("checks.equal_variance_p", signif(pchisq(breusch_pagan, ncol(x), lower.tail = FALSE), 3))
say("checks.durbin_watson", round(sum(diff(e)^2) / sum(e^2), 3))
