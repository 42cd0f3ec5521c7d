# What R's own functions give for the cases of test_against_r.py. Each line is: case, name, values.
say <- function(question, ...) {
  values <- list(...)
  for (part in names(values)) {
    value <- values[[part]]
    shown <- if (is.numeric(value)) sprintf("%.17g", value) else value
    writeLines(paste(c(case, paste0(question, ".", part), shown), collapse = "\t"))
  }
}

# Drops the term with the greatest gain, while there is any.
backward <- function(formula, d, gains) {
  path <- character()
  environment(formula) <- environment()
  fit <- lm(formula, d)
  while (length(labels(terms(fit))) && max(gain <- gains(fit)) > 0) {
    path <- c(path, names(which.max(gain)))
    formula <- update(formula, paste(". ~ . -", names(which.max(gain))))
    fit <- lm(formula, d)
  }
  path
}

regression <- function(formula, d, term, reduced, new) {
  environment(formula) <- environment(reduced) <- environment()
  fit <- lm(formula, d)
  s <- summary(fit)
  used <- d[rownames(model.frame(fit)), ]
  say("table", names = names(coef(fit)), estimate = coef(fit), se = coef(s)[, 2], t = coef(s)[, 3], p = coef(s)[, 4],
      lower = confint(fit)[, 1], upper = confint(fit)[, 2])
  say("fit", n = nobs(fit), sigma = s$sigma, r2 = s$r.squared, adj_r2 = s$adj.r.squared, aic = AIC(fit), bic = BIC(fit))
  f <- s$fstatistic
  say("whole", df_model = f[2], df_error = f[3], ss_model = sum(head(anova(fit)$`Sum Sq`, -1)),
      ss_error = deviance(fit), f = f[1], p = pf(f[1], f[2], f[3], lower.tail = FALSE))

  row <- anova(fit)[term, ]
  say("type1", df_model = row$Df, ss_model = row$`Sum Sq`, f = row$`F value`, p = row$`Pr(>F)`)
  holds <- attr(terms(fit), "factors")[term, ] > 0
  x <- model.matrix(fit)
  y <- model.response(model.frame(fit))
  sse <- function(out) sum(lm.fit(x[, !attr(x, "assign") %in% out, drop = FALSE], y)$residuals^2)
  say("type2", ss_model = sse(which(holds)) - sse(which(holds & names(holds) != term)))
  usual <- options(contrasts = c("contr.sum", "contr.poly"))
  row <- drop1(lm(formula, d), term, test = "F")[term, ]
  options(usual)
  say("type3", df_model = row$Df, ss_model = row$`Sum of Sq`, f = row$`F value`, p = row$`Pr(>F)`)

  table <- anova(lm(reduced, d, subset = complete.cases(model.frame(formula, d, na.action = NULL))), fit)
  say("nested", sse_reduced = table$RSS[1], sse_full = table$RSS[2], df_extra = table$Df[2],
      df_full = table$Res.Df[2], f = table$F[2], p = table$`Pr(>F)`[2])
  table <- drop1(fit, labels(terms(fit)), test = "F")[-1, ]
  say("matter", terms = rownames(table)[table$`Pr(>F)` <= 0.05])

  # The point joins the data, since relevel() cannot take a single level.
  point <- rbind(new, d)
  band <- predict(fit, point, interval = "prediction")[1, ]
  say("one", fitted = band[1], lower = band[2], upper = band[3])
  band <- predict(fit, point, interval = "confidence", level = 0.9)[1, ]
  say("mean", fitted = band[1], lower = band[2], upper = band[3])
  say("row", fitted = fitted(fit)[1], residual = resid(fit)[1], leverage = hatvalues(fit)[1],
      std_residual = rstandard(fit)[1], cooks = cooks.distance(fit)[1])

  e <- resid(fit)
  say("checks", normality_p = shapiro.test(e)$p.value, durbin_watson = sum(diff(e)^2) / sum(e^2))
  if (attr(terms(fit), "intercept")) {
    vif <- sapply(2:ncol(x), function(j) 1 / (1 - summary(lm(x[, j] ~ x[, -j]))$r.squared))
    statistic <- length(e) * summary(lm(e^2 ~ x[, -1]))$r.squared
    say("checks", max_vif = max(vif), equal_variance_p = pchisq(statistic, ncol(x) - 1, lower.tail = FALSE))
  }

  column <- function(table, values) setNames(values, rownames(table))[-1]
  say("p", path = backward(formula, d, function(fit) with(list(t = drop1(fit, test = "F")), column(t, t$`Pr(>F)` - 0.05))))
  fall <- function(k) function(fit) with(list(t = drop1(fit, k = k)), column(t, t$AIC[1] - t$AIC))
  say("aic", path = backward(formula, used, fall(2)))
  say("bic", path = backward(formula, used, fall(log(nobs(fit)))))
  say("adj_r2", path = backward(formula, used, function(fit) {
    table <- drop1(fit)
    column(table, sigma(fit)^2 - table$RSS / (df.residual(fit) + table$Df))
  }))
}

t_test <- function(question, level, ...) {
  test <- t.test(...)
  both <- list(...)
  both[c("alternative", "conf.level")] <- list("two.sided", level)
  ends <- do.call(t.test, both)$conf.int
  say(question, se = test$stderr, t = test$statistic, df = test$parameter, p = test$p.value, lower = ends[1], upper = ends[2])
}

samples <- function(d, side, level, against, share) {
  say("summary", n = sum(d$g %in% "b" & !is.na(d$y)), mean = mean(d$y[d$g %in% "b"], na.rm = TRUE),
      sd = sd(d$y[d$g %in% "b"], na.rm = TRUE))
  t_test("one_t", level, d$y, mu = 20 + against, alternative = side)
  for (pooled in c(TRUE, FALSE)) {
    t_test(if (pooled) "pooled" else "welch", level, d$y[d$g %in% "c"], d$y[d$g %in% "a"], mu = against,
           alternative = side, var.equal = pooled)
  }

  flag <- na.omit(d$flag)
  test <- prop.test(sum(flag), length(flag), share, side, correct = FALSE)
  margin <- qnorm((1 + level) / 2) * sqrt(mean(flag) * mean(!flag) / length(flag))
  say("one_z", estimate = mean(flag), z = sign(mean(flag) - share) * sqrt(test$statistic), p = test$p.value,
      lower = mean(flag) - margin, upper = mean(flag) + margin)
  counts <- table(d$h, !d$flag)
  test <- prop.test(counts, alternative = side, correct = FALSE)
  ends <- prop.test(counts, conf.level = level, correct = FALSE)$conf.int
  gap <- -diff(test$estimate)
  say("two_z", estimate = gap, z = sign(gap) * sqrt(test$statistic), p = test$p.value, lower = ends[1], upper = ends[2])

  tests <- list(
    equal = chisq.test(table(d$g)),
    shares = chisq.test(table(d$k), p = c(3, 4, 5), rescale.p = TRUE),
    linked = suppressWarnings(chisq.test(d$g, d$k)),
    two_by_two = chisq.test(d$h, d$flag, correct = FALSE)
  )
  for (name in names(tests)) with(tests[[name]], say(name, chi2 = statistic, df = parameter, p = p.value))

  d <- na.omit(d[c("y", "g")])
  tukey <- TukeyHSD(aov(y ~ g, d), conf.level = level)$g
  say("tukey", diff = tukey["c-a", 1], lower = tukey["c-a", 2], upper = tukey["c-a", 3], p = tukey["c-a", 4])
  say("all_tukey", differ = rownames(tukey)[tukey[, 4] <= 0.05])
  for (method in c("none", "bonferroni", "holm")) {
    p <- pairwise.t.test(d$y, d$g, method)$p.value
    say(method, p = p["c", "a"])
    say(paste0("all_", method), differ = outer(rownames(p), colnames(p), paste, sep = "-")[which(p <= 0.05)])
  }
  say("checks", levene_p = anova(lm(abs(y - ave(y, g, FUN = median)) ~ g, d))$`Pr(>F)`[1])
}
