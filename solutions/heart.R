towns <- read.csv("heart.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

model <- lm(heart.disease ~ biking + smoking, data = towns)
table <- anova(lm(heart.disease ~ 1, data = towns), model)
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

biking <- summary(model)$coefficients["biking", ]
say("biking.estimate", signif(biking["Estimate"], 5))
say("biking.se", signif(biking["Std. Error"], 5))
say("biking.t", round(biking["t value"], 3))
say("biking.p", format.pval(biking["Pr(>|t|)"], 3))
say("biking.decision", decide(biking["Pr(>|t|)"]))

smoking <- summary(model)$coefficients["smoking", ]
say("smoking.estimate", signif(smoking["Estimate"], 5))
say("smoking.se", signif(smoking["Std. Error"], 5))
say("smoking.t", round(smoking["t value"], 3))
say("smoking.df", model$df.residual)
say("smoking.p", format.pval(smoking["Pr(>|t|)"], 3))
say("smoking.decision", decide(smoking["Pr(>|t|)"]))

say("fit.sigma", signif(summary(model)$sigma, 4))
say("fit.r2", round(summary(model)$r.squared, 4))
say("fit.adj_r2", round(summary(model)$adj.r.squared, 4))
