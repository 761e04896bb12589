description: Work that passes every check is cleared.
flow: release
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  pre-release/acceptance/judge:
    { output: { outcomes: [{ id: OUT-1, met: true, proof: Ran it and nothing was deleted }] } }
expect:
  status: done
  prompts: { pre-release/acceptance/judge: release notes }
