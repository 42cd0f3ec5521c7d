derby <- read.csv("derby-interaction.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

model <- lm(speed ~ starters + yearnew * condition, data = derby)
b <- coef(model)
say("line.equation", paste("speed =", round(b[1], 3), paste(sprintf("%+.4g %s", b[-1], names(b)[-1]), collapse = " ")))
say("slow_trend.estimate", signif(b["yearnew"] + b["yearnew:conditionslow"], 4))

gain_test <- summary(model)$coefficients["yearnew:conditionslow", ]
say("gain_test.estimate", signif(gain_test["Estimate"], 5))
say("gain_test.se", signif(gain_test["Std. Error"], 5))
say("gain_test.t", round(gain_test["t value"], 3))
say("gain_test.df", model$df.residual)
say("gain_test.p", format.pval(gain_test["Pr(>|t|)"], 3))
say("gain_test.decision", decide(gain_test["Pr(>|t|)"]))
say("gain_ci.lower", signif(confint(model)["yearnew:conditionslow", 1], 4))
say("gain_ci.upper", signif(confint(model)["yearnew:conditionslow", 2], 4))

reduced <- lm(speed ~ starters + yearnew + condition, data = derby)
table <- anova(reduced, model)
say("together.sse_reduced", signif(table$RSS[1], 6))
say("together.sse_full", signif(table$RSS[2], 6))
say("together.df_extra", table$Df[2])
say("together.df_full", table$Res.Df[2])
say("together.f", signif(table$F[2], 4))
say("together.p", signif(table$`Pr(>F)`[2], 3))
say("together.decision", decide(table$`Pr(>F)`[2]))

forecast <- predict(model, data.frame(starters = 20, yearnew = 122, condition = "fast"), interval = "prediction")
say("forecast.fitted", round(forecast[, "fit"], 3))
say("forecast.lower", round(forecast[, "lwr"], 3))
say("forecast.upper", round(forecast[, "upr"], 3))
