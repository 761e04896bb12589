description: Earlier lessons reach the builder, and a confirmed one is kept.
flow: unattended
inputs: { task: Add a --dry-run flag }
vars: { test: npm test }
changed: [cli.js, .opc/lessons.md]
answers:
  work/units/unit/build/implement/lessons/context: { stdout: "- Run the generator before the tests" }
  learn/past: { stdout: { findings: [] } }
  work/survey: { output: { notes: Flags are parsed in cli.js, scope: [A --dry-run flag] } }
  work/split: { output: { units: [{ task: Add --dry-run, verify: npm test, review: The parser, covers: [1] }] } }
  work/units/unit/spec/write:
    output:
      outcomes: [{ outcome: A dry run deletes nothing, verification: npm test }]
      constraints: [No new dependency]
      out_of_scope: [Undo]
  work/units/unit/test-design/design:
    { output: { cases: [{ steps: Run with --dry-run, expected: No file is deleted, covers: [OUT-1] }] } }
  work/units/unit/test-execute/execute:
    { output: { graphical: false, cases: [{ id: CASE-1, passed: true, observed: Every file is still there }] } }
  work/units/hand-over:
    summary: Flags go through parseFlags
    output: { decisions: [Flags have no short form], message: Add the flag }
  report: { output: { report: The flag works., lessons: [{ lesson: Tests need TZ=UTC, proof: npm test }] } }
expect:
  status: done
  calls: { secure/secure/logic/security: 1, remember: 1, work/units/commit/off-limits/scope: 1, keep-lessons/commit: 1 }
  prompts: { work/units/unit/build/implement: Run the generator before the tests }
  result: "The flag works.\n\nNo new failure has come up in two runs.\n"
