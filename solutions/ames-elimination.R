homes <- read.csv("ames-elimination.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

model <- lm(
  price ~ area + Lot.Area + Lot.Frontage + Overall.Cond + Year.Built + BsmtFin.SF.1 +
    TotRms.AbvGrd + Yr.Sold + Fireplaces + Garage.Area,
  data = homes
)
p <- summary(model)$coefficients[-1, "Pr(>|t|)"]
say("start.terms", names(p)[p < 0.05])

frontage <- summary(model)$coefficients["Lot.Frontage", ]
say("frontage.t", round(frontage["t value"], 3))
say("frontage.df", model$df.residual)
say("frontage.p", format.pval(frontage["Pr(>|t|)"], 3))
say("frontage.decision", decide(frontage["Pr(>|t|)"]))

dropped <- c()
repeat {
  p <- summary(model)$coefficients[-1, "Pr(>|t|)"]
  if (max(p) < 0.05) break
  dropped <- c(dropped, names(which.max(p)))
  model <- update(model, paste(". ~ . -", names(which.max(p))))
}
say("backward.path", if (length(dropped)) dropped else "none")
say("backward.final", names(p))

b <- coef(model)
say("final.equation", paste("price =", round(b[1]), paste(sprintf("%+.5g*%s", b[-1], names(b)[-1]), collapse = " ")))
say("quality.n", nobs(model))
say("quality.adj_r2", round(summary(model)$adj.r.squared, 4))
