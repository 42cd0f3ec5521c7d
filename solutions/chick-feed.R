chicks <- read.csv("chick-feed.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

model <- lm(weight ~ feed, data = chicks)
table <- anova(model)
say("overall.df_model", table$Df[1])
say("overall.df_error", table$Df[2])
say("overall.f", round(table$`F value`[1], 3))
say("overall.f_star", round(qf(0.95, table$Df[1], table$Df[2]), 3))
say("overall.p", signif(table$`Pr(>F)`[1], 3))
say("overall.decision", decide(table$`Pr(>F)`[1]))

say("checks.normality_p", signif(shapiro.test(residuals(model))$p.value, 3))
distance <- abs(chicks$weight - ave(chicks$weight, chicks$feed, FUN = median))
say("checks.levene_p", signif(anova(lm(distance ~ chicks$feed))$`Pr(>F)`[1], 3))

p <- pairwise.t.test(chicks$weight, chicks$feed, p.adjust.method = "bonferroni")$p.value
differ <- which(p < 0.05, arr.ind = TRUE)
say("bonferroni.differ", paste(rownames(p)[differ[, 1]], "vs", colnames(p)[differ[, 2]]))
