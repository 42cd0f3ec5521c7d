homes <- read.csv("ames-price-by-year.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")

model <- lm(price ~ Yr.Sold, data = homes)
say("line.equation", sprintf("price = %.2f %+.2f * Yr.Sold", coef(model)[1], coef(model)[2]))

year <- summary(model)$coefficients["Yr.Sold", ]
say("year.estimate", signif(year["Estimate"], 5))
say("year.se", signif(year["Std. Error"], 5))
say("year.t", round(year["t value"], 3))
say("year.df", model$df.residual)
say("year.p", format.pval(year["Pr(>|t|)"], 3))
say("year.decision", if (year["Pr(>|t|)"] < 0.05) "reject" else "fail to reject")
say("year_10.decision", if (year["Pr(>|t|)"] < 0.10) "reject" else "fail to reject")
