description: A plan that is not there ends the run before any agent is called.
flow: execute-plan
inputs: { plan: plan.md }
vars: { test: npm test }
answers:
  file: { code: 1, stdout: There is no plan file at plan.md. }
expect:
  status: failed
  path: [file]
