description: A plan that is invalid, and is not rewritten, fails.
flow: execute-plan
inputs: { plan: plan.md }
vars: { test: npm test }
answers:
  file: { stdout: "Falsifier: a file is gone." }
  read: { output: { passes: [{ goal: Preview, tasks: [Use the trash API], falsifier: a file is gone }] } }
  passes/implement: { blocked: There is no such API }
  passes/implement/strategist: { summary: The API does not exist, wall: invalid-plan }
  replan: reject
expect:
  status: failed
  findings: The API does not exist
