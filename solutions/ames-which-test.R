# Every part is a choice, so the script only looks at the variables and writes down what follows.
homes <- read.csv("ames-which-test.csv")
say <- function(part, value) cat(part, ": ", value, "\n", sep = "")
groups <- function(x) if (is.numeric(x)) 0 else length(unique(x))

one_variable <- function(y) {
  if (groups(y) == 0) return("Use a t test of one mean")
  if (groups(y) == 2) return("Use a z test of one proportion")
  "Use a chi-squared goodness-of-fit test"
}
two_variables <- function(y, x) {
  if (groups(y) == 2 && groups(x) == 2) return("Use a z test of two proportions")
  if (groups(y) > 0) return("Use a chi-squared independence test")
  if (groups(x) == 0) return("Use simple linear regression")
  if (groups(x) == 2) return("Use a t test of two means")
  "Use one-way analysis of variance"
}

say("a.test", two_variables(homes$price, homes$Bldg.Type))
say("b.test", one_variable(homes$Central.Air))
say("c.test", two_variables(homes$price, homes$area))
say("d.test", two_variables(homes$Paved.Drive, homes$Bldg.Type))
say("e.test", one_variable(homes$area))
say("f.test", two_variables(homes$Central.Air, homes$Year.Built < 1950))
say("g.test", "Use multiple regression") # A numerical response, and two predictors.
say("h.test", one_variable(homes$Bldg.Type))
say("i.test", two_variables(homes$price, homes$Central.Air))
