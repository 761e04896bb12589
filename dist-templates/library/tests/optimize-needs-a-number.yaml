description: A measurement that prints nothing is not taken for 0.
flow: optimize
inputs: { task: Make the bundle smaller, target: 80 }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  baseline/command: { stdout: "" }
expect:
  status: failed
  findings: [must be a number]
