description: A falsifier that the reader made up is sent back, and a pass without one makes the plan invalid.
flow: execute-plan
inputs: { plan: plan.md }
vars: { test: npm test }
answers:
  file: { stdout: "Pass 1: Parse the flag." }
  read:
    - output: { passes: [{ goal: Parse, tasks: [Add the flag], falsifier: The flag is refused }] }
    - output: { passes: [{ goal: Parse, tasks: [Add the flag], acceptance: true }] }
expect:
  status: failed
  path: [file, read, valid]
  findings: [a falsifier, the user story]
