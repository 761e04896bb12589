description: Tests that already fail cannot guard anything.
flow: optimize
inputs: { task: Make the bundle smaller, target: 80 }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  guard: { code: 1, stdout: 1 failing }
expect:
  status: failed
  path: [guard]
