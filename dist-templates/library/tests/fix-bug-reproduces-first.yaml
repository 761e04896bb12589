description: The bug is reproduced before it is fixed, and each later failure sends the runbook back.
flow: fix-bug
inputs: { task: An empty list crashes the export }
vars: { test: npm test }
answers:
  reproduce/write: { output: { test: export.test.js, failure: TypeError } }
  fix/mend/verify/tests: [&red { code: 1, stdout: 1 failing }, *red, *red, { code: 0 }]
  review/reviewers/pick: { output: { reviewers: [backend, devops] } }
  review/judge/reviewers/backend:
    - {
        findings:
          [{ severity: critical, problem: The error is only hidden, why: The export is empty, fix: Write the header }],
      }
    - { findings: [{ severity: warning, problem: The flag is not logged, why: Nobody can tell, fix: Log it }] }
    - { findings: [] }
  acceptance/judge:
    - { output: { outcomes: [{ id: OUT-1, met: false, proof: The flag is refused }] } }
    - { output: { outcomes: [{ id: OUT-1, met: true, proof: Ran it and nothing was deleted }] } }
  mend/warnings/fixed:
    - &broken
      findings: [{ severity: critical, problem: The fix broke the help text, why: It is empty, fix: Restore it }]
    - *broken
    - *broken
    - { findings: [] }
expect:
  status: done
  calls: { reproduce/write: 2, fix/mend/implement: 5, mend/warnings/fix: 4 }
  prompts: { fix/mend/implement: [reproduced by export.test.js, The error is only hidden] }
