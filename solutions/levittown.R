homes <- read.csv("levittown.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

model <- lm(sale_price ~ bedrooms + bathrooms + living_area + lot_size + year_built + property_tax, data = homes)
area <- summary(model)$coefficients["living_area", ]
say("area.estimate", signif(area["Estimate"], 5))
say("area.se", signif(area["Std. Error"], 5))
say("area.t", round(area["t value"], 3))
say("area.df", model$df.residual)
say("area.p", format.pval(area["Pr(>|t|)"], 3))
say("area.decision", decide(area["Pr(>|t|)"]))

say("area_ci.t_star", round(qt(0.975, model$df.residual), 3))
say("area_ci.lower", round(confint(model)["living_area", 1], 3))
say("area_ci.upper", round(confint(model)["living_area", 2], 3))

year <- summary(model)$coefficients["year_built", ]
say("year.t", round(year["t value"], 3))
say("year.p", format.pval(year["Pr(>|t|)"], 3))
say("year.decision", decide(year["Pr(>|t|)"]))

say("spread.sigma", round(summary(model)$sigma))
