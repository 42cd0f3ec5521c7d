homes <- read.csv("ames-pairs.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

edwards <- homes$price[homes$Neighborhood == "Edwards"]
say("edwards.n", length(edwards))
say("edwards.mean", round(mean(edwards)))
say("edwards.sd", round(sd(edwards)))

means <- tapply(homes$price, homes$Neighborhood, mean)
plain <- pairwise.t.test(homes$price, homes$Neighborhood, p.adjust.method = "none")$p.value
differ <- which(plain < 0.05, arr.ind = TRUE)
say("unadjusted.differ", paste(rownames(plain)[differ[, 1]], "and", colnames(plain)[differ[, 2]]))
say("old_t.diff", round(means["OldTown"] - means["Edwards"], 2))
say("old_t.p", signif(plain["OldTown", "Edwards"], 3))
say("old_t.decision", decide(plain["OldTown", "Edwards"]))

old <- TukeyHSD(aov(price ~ Neighborhood, data = homes))$Neighborhood["OldTown-Edwards", ]
say("old_tukey.lower", round(old["lwr"], 2))
say("old_tukey.upper", round(old["upr"], 2))
say("old_tukey.p", signif(old["p adj"], 3))
say("old_tukey.decision", decide(old["p adj"]))

holm <- pairwise.t.test(homes$price, homes$Neighborhood, p.adjust.method = "holm")$p.value
say("north_holm.diff", round(means["NAmes"] - means["Edwards"], 2))
say("north_holm.p", signif(holm["NAmes", "Edwards"], 3))
say("north_holm.decision", decide(holm["NAmes", "Edwards"]))
