homes <- read.csv("ames-neighborhoods.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

model <- aov(price ~ Neighborhood, data = homes)
table <- anova(model)
say("overall.df_model", table$Df[1])
say("overall.df_error", table$Df[2])
say("overall.ss_model", signif(table$`Sum Sq`[1], 5))
say("overall.ss_error", signif(table$`Sum Sq`[2], 5))
say("overall.ss_total", signif(sum(table$`Sum Sq`), 5))
say("overall.ms_model", signif(table$`Mean Sq`[1], 5))
say("overall.ms_error", signif(table$`Mean Sq`[2], 5))
say("overall.f", round(table$`F value`[1], 2))
say("overall.p", format.pval(table$`Pr(>F)`[1], 3))
say("overall.decision", decide(table$`Pr(>F)`[1]))

tukey <- TukeyHSD(model)$Neighborhood
say("tukey.differ", rownames(tukey)[tukey[, "p adj"] < 0.05])

north <- tukey["NAmes-Edwards", ]
say("north.diff", round(north["diff"], 2))
say("north.lower", round(north["lwr"], 2))
say("north.upper", round(north["upr"], 2))
say("north.p", signif(north["p adj"], 3))
say("north.decision", decide(north["p adj"]))
