description: A lesson that is refuted twice is not written down. Neither failing tests at the start nor `learn` ends the run.
flow: unattended
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  baseline: { code: 1, stdout: 1 failing }
  learn/past: { code: 1 }
  work/survey: { output: { notes: Flags are parsed in cli.js, scope: [A --dry-run flag] } }
  work/split: { output: { units: [{ task: Add --dry-run, verify: npm test, review: The parser, covers: [1] }] } }
  work/units/unit/spec/write:
    output:
      outcomes: [{ outcome: A dry run deletes nothing, verification: npm test }]
      constraints: [No new dependency]
      out_of_scope: [Undo]
  work/units/unit/reviewers/pick: { output: { reviewers: [backend, devops] } }
  work/units/unit/test-design/design:
    { output: { cases: [{ steps: Run with --dry-run, expected: No file is deleted, covers: [OUT-1] }] } }
  work/units/unit/test-execute/execute:
    { output: { graphical: false, cases: [{ id: CASE-1, passed: true, observed: Every file is still there }] } }
  work/units/hand-over:
    summary: Flags go through parseFlags
    output: { decisions: [Flags have no short form], message: Add the flag }
  report: { output: { report: The flag works., lessons: [{ lesson: Tests need TZ=UTC, proof: npm test }] } }
  confirm:
    { findings: [{ severity: critical, problem: The tests pass in any zone, why: The lesson is false, fix: Drop it }] }
expect:
  status: done
  calls: { report: 2, remember: 0 }
