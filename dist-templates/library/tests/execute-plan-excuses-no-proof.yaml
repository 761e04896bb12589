description: Words of the plan that leave nothing to a person do not excuse a story from its proof.
flow: execute-plan
inputs: { plan: plan.md }
vars: { test: npm test }
answers:
  file: { stdout: "Pass 1: Parse the flag." }
  read:
    - output: { passes: [{ goal: Parse, tasks: [Add the flag], manual: Parse the flag }] }
    - output: { passes: [{ goal: Parse, tasks: [Add the flag], acceptance: true }] }
expect:
  status: failed
  path: [file, read, valid]
  findings: [the user story]
