heights <- read.csv("heights.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

model <- lm(Dheight ~ Mheight, data = heights)
table <- anova(lm(Dheight ~ 1, data = heights), model)
say("overall.df_model", table$Df[2])
say("overall.df_error", table$Res.Df[2])
say("overall.ss_model", round(table$`Sum of Sq`[2], 1))
say("overall.ss_error", round(table$RSS[2], 1))
say("overall.ss_total", round(table$RSS[1], 1))
say("overall.ms_model", round(table$`Sum of Sq`[2] / table$Df[2], 2))
say("overall.ms_error", signif(table$RSS[2] / table$Res.Df[2], 4))
say("overall.f", round(table$F[2], 2))
say("overall.p", format.pval(table$`Pr(>F)`[2], 3))
say("overall.decision", decide(table$`Pr(>F)`[2]))

slope <- summary(model)$coefficients["Mheight", ]
say("slope.estimate", signif(slope["Estimate"], 5))
say("slope.se", signif(slope["Std. Error"], 5))
say("slope.t", round(slope["t value"], 3))
say("slope.p", format.pval(slope["Pr(>|t|)"], 3))
say("square.answer", round(slope["t value"]^2, 2))

say("fit.sigma", signif(summary(model)$sigma, 4))
say("fit.r2", round(summary(model)$r.squared, 4))
say("fit.adj_r2", round(summary(model)$adj.r.squared, 4))
