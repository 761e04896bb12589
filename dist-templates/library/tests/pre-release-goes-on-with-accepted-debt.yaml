description: A person may accept the debt, which stays among the findings.
flow: pre-release
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  acceptance/judge: { output: { outcomes: [{ id: OUT-1, met: true, proof: Ran it and nothing was deleted }] } }
  debt: { findings: [{ severity: critical, problem: Security debt 3f9a1c20 is open }] }
  accept-debt: approve
expect:
  status: done
  findings: [Security debt 3f9a1c20 is open]
