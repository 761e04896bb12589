description: Earlier lessons reach the builder, and a confirmed one is kept.
flow: unattended
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
answers:
  recall: { stdout: "- Run the generator before the tests" }
  work/survey: { output: { notes: Flags are parsed in cli.js, scope: [A --dry-run flag] } }
  work/split: { output: { units: [{ task: Add --dry-run, covers: [1] }] } }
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
  report: { output: { report: The flag works., lessons: [{ lesson: Tests need TZ=UTC, proof: npm test }] } }
expect:
  status: done
  calls: { secure/secure/logic/security: 1, remember: 1 }
  prompts: { work/units/unit/build/implement: Run the generator before the tests }
  result: The flag works.
