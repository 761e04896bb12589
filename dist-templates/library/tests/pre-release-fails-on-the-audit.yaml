description: A critical audit finding stops the release.
flow: pre-release
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  acceptance/judge: { output: { outcomes: [{ id: OUT-1, met: true, proof: Ran it and nothing was deleted }] } }
  audit/judge/compliance:
    {
      findings:
        [{ severity: critical, problem: Email addresses are logged, why: The policy forbids it, fix: Log the user id }],
    }
expect:
  status: failed
  findings: [Email addresses are logged]
