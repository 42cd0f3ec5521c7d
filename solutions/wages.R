workers <- read.csv("wages.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")

models <- list(
  straight = lm(log(wage) ~ education + experience + union, data = workers),
  curved = lm(log(wage) ~ education + experience + I(experience^2) + union, data = workers),
  regional = lm(log(wage) ~ education + experience + I(experience^2) + union + region, data = workers)
)
school <- coef(models$curved)["education"]
say("school.estimate", signif(school, 4))
say("school.lower", signif(confint(models$curved)["education", 1], 4))
say("school.upper", signif(confint(models$curved)["education", 2], 4))
say("percent.answer", round(100 * (exp(school) - 1), 2))

best <- names(which.min(sapply(models, AIC)))
say("choice.best", best)

model <- models[[best]]
say("chosen.n", nobs(model))
say("chosen.sigma", signif(summary(model)$sigma, 4))
say("chosen.r2", round(summary(model)$r.squared, 4))
say("chosen.adj_r2", round(summary(model)$adj.r.squared, 4))
say("chosen.aic", round(AIC(model), 2))
say("chosen.bic", round(BIC(model), 2))

e <- residuals(model)
x <- model.matrix(model)[, -1]
breusch_pagan <- length(e) * summary(lm(e^2 ~ x))$r.squared
say("checks.normality_p", signif(shapiro.test(e)$p.value, 3))
say("checks.equal_variance_p", signif(pchisq(breusch_pagan, ncol(x), lower.tail = FALSE), 3))
say("checks.durbin_watson", round(sum(diff(e)^2) / sum(e^2), 3))
vif <- sapply(seq_len(ncol(x)), function(j) 1 / (1 - summary(lm(x[, j] ~ x[, -j]))$r.squared))
say("checks.max_vif", round(max(vif), 3))

start <- lm(log(wage) ~ education + experience + union + gender + region + occupation, data = workers)
end <- step(start, direction = "backward", k = log(nobs(start)), trace = 0)
dropped <- sub("- ", "", end$anova$Step[-1])
say("backward.path", if (length(dropped)) dropped else "none")
say("backward.final", labels(terms(end)))
