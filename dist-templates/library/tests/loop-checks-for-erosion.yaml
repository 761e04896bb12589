description: The `quality` gate runs after every fifth unit, and a reviewer after every tenth.
flow: loop
inputs: { task: Add --dry-run and --quiet }
vars: { test: npm test, structure: npx madge --circular src }
answers:
  survey: { output: { notes: Flags are parsed in cli.js, scope: [A --dry-run flag, A --quiet flag] } }
  split:
    output:
      units:
        [
          &unit { task: Add a part, verify: npm test, review: The parser, covers: [1, 2] },
          *unit,
          *unit,
          *unit,
          *unit,
          *unit,
          *unit,
          *unit,
          *unit,
          *unit,
        ]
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
  units[4]/erosion/quality/structure: [{ code: 1, stdout: a.js > b.js }, { code: 0 }]
expect:
  calls: { units/erosion/quality/structure: 3, units/erosion/review: 1, units/erosion/commit/commit: 2 }
  prompts: { units/erosion/quality/fix: a.js > b.js }
