births <- read.csv("births-counts.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

n <- nrow(births)
early <- mean(births$delivery == "premature")
se <- sqrt(0.1 * 0.9 / n)
p <- prop.test(sum(births$delivery == "premature"), n, p = 0.1, correct = FALSE)$p.value
margin <- qnorm(0.975) * sqrt(early * (1 - early) / n)
say("early.estimate", round(early, 4))
say("early.se", signif(se, 4))
say("early.z", round((early - 0.1) / se, 3))
say("early.p", signif(p, 3))
say("early.decision", decide(p))
say("early.lower", round(early - margin, 4))
say("early.upper", round(early + margin, 4))

counts <- table(births$marital, births$habit)[c("not married", "married"), c("smoker", "nonsmoker")]
test <- prop.test(counts, correct = FALSE)
gap <- test$estimate[1] - test$estimate[2]
z <- sign(gap) * sqrt(test$statistic)
say("smoking.estimate", round(gap, 4))
say("smoking.se", signif(gap / z, 4))
say("smoking.z", round(z, 3))
say("smoking.p", signif(test$p.value, 3))
say("smoking.decision", decide(test$p.value))
say("smoking.lower", round(test$conf.int[1], 4))
say("smoking.upper", round(test$conf.int[2], 4))

tests <- list(
  ages = chisq.test(table(births$age)[c("young", "middle", "older")], p = c(0.3, 0.55, 0.15)),
  linked = chisq.test(table(births$marital, births$age))
)
for (name in names(tests)) {
  say(paste0(name, ".chi2"), round(tests[[name]]$statistic, 3))
  say(paste0(name, ".df"), tests[[name]]$parameter)
  say(paste0(name, ".p"), format.pval(tests[[name]]$p.value, 3))
  say(paste0(name, ".decision"), decide(tests[[name]]$p.value))
}
