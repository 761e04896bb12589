description: A stuck unit holds up only those that need it. It is split again once, and then the run waits for a person.
flow: loop
inputs: { task: Add --dry-run and --quiet }
vars: { test: npm test }
answers:
  survey: { output: { notes: Flags are parsed in cli.js, scope: [A --dry-run flag, A --quiet flag] } }
  split:
    - output:
        units:
          - &stuck { task: Add --dry-run, verify: npm test, review: The parser, covers: [1] }
          - { task: Document --dry-run, verify: npm test, review: The parser, covers: [1], needs: [1] }
          - { task: Add --quiet, verify: npm test, review: The parser, covers: [2] }
    - output: { units: [*stuck] }
  units[0]/unit/build/implement: { blocked: The bucket refuses me }
  units[0]/unit/build/implement/strategist: { summary: Only the owner has the key, wall: blocked }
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
  waiting: delivered
  calls: { split: 2, "units[1]/unit": 0, units/commit/commit: 1, whole: 0 }
  prompts: { split: [Only the owner has the key, It needs a unit that was set aside] }
  findings: Only the owner has the key
