description: A new user who cannot get through stops the release.
flow: pre-release
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  acceptance/judge: { output: { outcomes: [{ id: OUT-1, met: true, proof: Ran it and nothing was deleted }] } }
  walk-through/walk:
    {
      findings:
        [{ severity: critical, problem: The README names another flag, why: Nobody can start, fix: Correct it }],
    }
expect:
  status: failed
  findings: [The README names another flag]
