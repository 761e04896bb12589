description: A tester who reports success but never leaves the tier's screenshot fails the flow.
flow: test-execute
inputs: { task: Add a settings page, tier: polished }
vars: { test: npm test }
answers:
  execute: { output: { graphical: true, cases: [{ id: saves, passed: true, observed: It saved }] } }
  evidence/screenshots: { findings: [{ severity: critical, problem: There is no screenshot }] }
expect:
  status: failed
  calls: { execute: 3 }
  prompts: { execute: [There is no screenshot, visible focus] }
