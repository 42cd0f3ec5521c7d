homes <- read.csv("ames-living-area.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

model <- lm(price ~ area + Lot.Area + Year.Built + TotRms.AbvGrd + Garage.Area + Yr.Sold, data = homes)
area <- summary(model)$coefficients["area", ]
say("area.estimate", signif(area["Estimate"], 5))
say("area.se", signif(area["Std. Error"], 5))
say("area.t", round(area["t value"], 3))
say("area.df", model$df.residual)
say("area.p", format.pval(area["Pr(>|t|)"], 3))
say("area.decision", decide(area["Pr(>|t|)"]))

say("area_ci.estimate", signif(area["Estimate"], 5))
say("area_ci.se", signif(area["Std. Error"], 5))
say("area_ci.df", model$df.residual)
say("area_ci.t_star", round(qt(0.975, model$df.residual), 3))
say("area_ci.lower", signif(confint(model)["area", 1], 5))
say("area_ci.upper", signif(confint(model)["area", 2], 5))

dropped <- c()
repeat {
  p <- summary(model)$coefficients[-1, "Pr(>|t|)"]
  if (max(p) < 0.05) break
  dropped <- c(dropped, names(which.max(p)))
  model <- update(model, paste(". ~ . -", names(which.max(p))))
}
say("backward.path", if (length(dropped)) dropped else "none")
say("backward.final", names(p))
