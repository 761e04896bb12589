description: A warning of the review goes to a fixer. One that outlasts the fixes is listed in the outcome.
flow: refactor
inputs: { task: Split the parser }
vars: { test: npm test }
changed: [parser.js]
answers:
  plan/write: { output: { steps: [{ change: Move the lexer to lexer.js, check: npm test }] } }
  review/judge/reviewers/engineer:
    &warning {
      findings:
        [{ severity: warning, problem: The old name is still in the README, why: Readers are misled, fix: Rename it }],
    }
  mend/warnings/fixed: *warning
expect:
  status: done
  calls: { build/implement: 1, review/judge/reviewers/engineer: 1 }
  prompts: { mend/warnings/fix: The old name is still in the README, plan/write: names the smell }
  findings: [The old name is still in the README]
