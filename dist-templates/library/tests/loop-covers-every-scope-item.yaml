description: A split that drops a scope item is sent back. Each unit is then built, handed over and committed.
flow: loop
inputs: { task: Add --dry-run and --quiet }
vars: { test: npm test }
answers:
  survey: { output: { notes: Flags are parsed in cli.js, scope: [A --dry-run flag, A --quiet flag] } }
  split:
    - output: { units: [&first { task: Add --dry-run, verify: npm test, review: The parser, covers: [1] }] }
    - output: { units: [*first, { task: Add --quiet, verify: npm test, review: The parser, covers: [2] }] }
  units/unit/spec/write:
    output:
      outcomes: [{ outcome: A dry run deletes nothing, verification: npm test }]
      constraints: [No new dependency]
      out_of_scope: [Undo]
  units/unit/reviewers/pick: { output: { reviewers: [backend, devops] } }
  units/unit/test-design/design:
    { output: { cases: [{ steps: Run with --dry-run, expected: No file is deleted, covers: [OUT-1] }] } }
  units/unit/test-execute/execute:
    { output: { graphical: false, cases: [{ id: CASE-1, passed: true, observed: Every file is still there }] } }
  units/hand-over:
    summary: Flags go through parseFlags
    output: { decisions: [Flags have no short form], message: Add the flag }
expect:
  status: done
  calls:
    { split: 2, units/unit/build/implement: 2, units/commit/commit: 2, whole/scope/reviewers/auditor: 1, themes: 0 }
  prompts:
    split: "No unit covers these scope items:\nA --quiet flag"
    units[1]/unit/build/implement:
      [Add --dry-run and --quiet, unit 2 of 2, Flags go through parseFlags, Flags have no short form]
