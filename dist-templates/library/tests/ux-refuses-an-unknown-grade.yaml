description: A misspelt grade is not passed over.
flow: ux
inputs: { task: Keep a list }
vars: { serve: npm start, ux_grades: [lorem=critical] }
expect:
  status: failed
  findings: [FLAG=GRADE]
