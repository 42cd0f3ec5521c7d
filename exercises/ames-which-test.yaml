title: Which procedure fits the question?
intro: >
  The right procedure follows from the variables: whether each is numerical or categorical, and how many
  levels it has. Look at the data on homes sold in Ames, Iowa, and choose. There is nothing to calculate.
data: {file: data/ames-homes.csv}
cases: homes
variables:
  price: {name: sale price, unit: dollars, one: dollar}
  area: {name: living area, unit: square feet, one: square foot}
  Year.Built: {name: year built, unit: years, one: year}
  Central.Air: central air conditioning
  Bldg.Type: type of building
  Paved.Drive: paving of the driveway
questions:
  a: {ask: choose-test, model: price ~ Bldg.Type}
  b: {ask: choose-test, model: Central.Air ~ 1}
  c: {ask: choose-test, model: price ~ area}
  d: {ask: choose-test, model: Paved.Drive ~ Bldg.Type}
  e: {ask: choose-test, model: area ~ 1}
  f:
    ask: choose-test
    model: Central.Air ~ I(Year.Built < 1950)
    prompt: >
      Which procedure suits a study of whether central air conditioning (`Central.Air`) is as common in
      homes built before 1950 as in later ones?
  g: {ask: choose-test, model: price ~ area + Year.Built}
  h: {ask: choose-test, model: Bldg.Type ~ 1}
  i: {ask: choose-test, model: price ~ Central.Air}
