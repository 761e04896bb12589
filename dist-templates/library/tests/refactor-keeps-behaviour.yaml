description: Reviewers are told that behaviour must not change, and their finding goes back to the builder.
flow: refactor
inputs: { task: Split the parser }
vars: { test: npm test }
answers:
  plan/write: { output: { steps: [{ change: Move the lexer to lexer.js, check: npm test }] } }
  review/reviewers/pick: { output: { reviewers: [backend, devops] } }
  review/judge/reviewers/backend:
    - { findings: [{ severity: critical, problem: An export was renamed, why: Callers break, fix: Keep the name }] }
    - { findings: [{ severity: warning, problem: The flag is not logged, why: Nobody can tell, fix: Log it }] }
    - { findings: [] }
  mend/warnings/fixed:
    - &broken
      findings: [{ severity: critical, problem: The fix broke the help text, why: It is empty, fix: Restore it }]
    - *broken
    - *broken
    - { findings: [] }
expect:
  status: done
  calls: { build/implement: 3, mend/warnings/fix: 4 }
  prompts: { review/judge/reviewers/backend: must stay exactly as they are }
