penguins <- read.csv("penguins-two-way.csv")
say <- function(part, value) cat(part, ": ", paste(value, collapse = "; "), "\n", sep = "")
decide <- function(p) if (p < 0.05) "reject" else "fail to reject"

model <- lm(body_mass_g ~ sex * species, data = penguins)
table <- anova(model)
say("interaction.df_model", table["sex:species", "Df"])
say("interaction.df_error", table["Residuals", "Df"])
say("interaction.ss_model", round(table["sex:species", "Sum Sq"]))
say("interaction.ss_error", round(table["Residuals", "Sum Sq"]))
say("interaction.ms_model", round(table["sex:species", "Mean Sq"]))
say("interaction.ms_error", round(table["Residuals", "Mean Sq"]))
say("interaction.f", round(table["sex:species", "F value"], 3))
say("interaction.p", signif(table["sex:species", "Pr(>F)"], 3))
say("interaction.decision", decide(table["sex:species", "Pr(>F)"]))

say("type1.ss_model", round(table["sex", "Sum Sq"]))
say("type1.f", round(table["sex", "F value"], 2))

# With two factors, type 2 is type 1 with the tested one second.
second <- anova(lm(body_mass_g ~ species * sex, data = penguins))
say("type2.ss_model", round(second["sex", "Sum Sq"]))
say("type2.f", round(second["sex", "F value"], 2))

summed <- update(model, contrasts = list(sex = "contr.sum", species = "contr.sum"))
third <- drop1(summed, ~sex, test = "F")
say("type3.ss_model", round(third["sex", "Sum of Sq"]))
say("type3.f", round(third["sex", "F value"], 2))

say("checks.normality_p", signif(shapiro.test(residuals(model))$p.value, 3))
cell <- paste(penguins$sex, penguins$species)
distance <- abs(penguins$body_mass_g - ave(penguins$body_mass_g, cell, FUN = median))
say("checks.levene_p", signif(anova(lm(distance ~ cell))$`Pr(>F)`[1], 3))
