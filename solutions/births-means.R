births <- read.csv("births-means.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"
report <- function(question, test, estimate) {
  say(paste0(question, ".estimate"), signif(estimate, 5))
  say(paste0(question, ".se"), signif(test$stderr, 4))
  say(paste0(question, ".t"), round(test$statistic, 3))
  say(paste0(question, ".df"), round(test$parameter, 2))
  say(paste0(question, ".p"), signif(test$p.value, 3))
  say(paste0(question, ".decision"), decide(test$p.value))
  say(paste0(question, ".lower"), signif(test$conf.int[1], 6))
  say(paste0(question, ".upper"), signif(test$conf.int[2], 6))
}

say("summary.n", nrow(births))
say("summary.mean", round(mean(births$weeks), 3))
say("summary.sd", round(sd(births$weeks), 3))

report("term", t.test(births$weeks, mu = 39), mean(births$weeks))

weights <- split(births$weight, births$habit)
report("smoking", t.test(weights$smoker, weights$nonsmoker), mean(weights$smoker) - mean(weights$nonsmoker))

weights <- split(births$weight, births$sex)
boys <- t.test(weights$male, weights$female, alternative = "greater", var.equal = TRUE)
say("boys.t", round(boys$statistic, 3))
say("boys.df", boys$parameter)
say("boys.p", signif(boys$p.value, 3))
say("boys.decision", decide(boys$p.value))
