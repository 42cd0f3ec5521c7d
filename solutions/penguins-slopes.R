penguins <- read.csv("penguins-slopes.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

gentoos <- subset(penguins, species == "Gentoo")
say("gentoo.estimate", round(coef(lm(body_mass_g ~ flipper, data = gentoos))["flipper"], 3))

model <- lm(body_mass_g ~ flipper * species, data = penguins)
interval <- confint(model, "flipper:speciesGentoo", level = 0.90)
say("steeper_ci.df", model$df.residual)
say("steeper_ci.t_star", round(qt(0.95, model$df.residual), 3))
say("steeper_ci.lower", round(interval[1], 3))
say("steeper_ci.upper", round(interval[2], 3))

reduced <- lm(body_mass_g ~ flipper + species, data = penguins)
table <- anova(reduced, model)
say("parallel.sse_reduced", signif(table$RSS[1], 6))
say("parallel.sse_full", signif(table$RSS[2], 6))
say("parallel.df_extra", table$Df[2])
say("parallel.df_full", table$Res.Df[2])
say("parallel.f", signif(table$F[2], 4))
say("parallel.p", signif(table$`Pr(>F)`[2], 3))
say("parallel.decision", decide(table$`Pr(>F)`[2]))

b <- coef(reduced)
say("line.equation", sprintf("mass = %.1f %+.2f flipper %+.1f Chinstrap %+.1f Gentoo", b[1], b[2], b[3], b[4]))
