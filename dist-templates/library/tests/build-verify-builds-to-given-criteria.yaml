description: A person's criteria reach the builder as they are, with their tier, and no agent writes any.
flow: build-verify
inputs:
  task: Build an export page
  criteria: |
    ## Outcomes
    - OUT-1: The export has a row for each order
    ## Quality Baseline (polished)
vars: { test: npm test }
answers:
  spec/given: [{ findings: [{ severity: warning, problem: No outcome is about failure }] }]
  build/implement: { blocked: This is far enough }
expect:
  waiting: build/implement
  calls: { spec/write: 0 }
  prompts:
    build/implement: ["Acceptance criteria for polished work:\n## Outcomes\n- OUT-1: The export", collapses at 375 px]
