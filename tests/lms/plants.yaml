title: Shade and growth
data: {file: plants.csv}
model: height ~ shade
questions:
  shade: {ask: coefficient-test, term: shade, parts: [estimate, df, p, decision]}
  beds: {ask: pairs, model: height ~ bed}
