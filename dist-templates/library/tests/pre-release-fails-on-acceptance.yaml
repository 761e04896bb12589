description: An outcome that is not met stops the release.
flow: pre-release
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  acceptance/judge: { output: { outcomes: [{ id: OUT-1, met: false, proof: The flag is refused }] } }
expect:
  status: failed
  findings: [The flag is refused]
