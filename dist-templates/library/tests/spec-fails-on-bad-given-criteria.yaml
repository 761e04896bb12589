description: Only the person can mend their criteria, so the flow fails before any agent is called.
flow: spec
inputs: { task: Add an export, criteria: "## Outcomes" }
answers:
  given: { findings: [{ severity: critical, problem: OUT-1 cannot fail }] }
expect:
  status: failed
  path: [given]
  findings: [OUT-1 cannot fail]
