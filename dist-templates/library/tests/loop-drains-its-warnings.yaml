description: Warnings are fixed by theme at the end. A fix that does not pass is undone, and its warning is listed.
flow: loop
inputs: { task: Add --dry-run and --quiet }
vars: { test: npm test, duplication: npx jscpd }
answers:
  survey: { output: { notes: Flags are parsed in cli.js, scope: [A --dry-run flag, A --quiet flag] } }
  split: { output: { units: [{ task: Add both, verify: npm test, review: The parser, covers: [1, 2] }] } }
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
  whole/scope/reviewers/auditor:
    findings:
      - { severity: warning, problem: A helper is unused, why: It misleads, fix: Remove it }
      - &typo { severity: warning, problem: The help has a typo, why: It misleads, fix: Correct it }
      - { severity: warning, problem: The log is noisy, why: It hides errors, fix: Quieten it }
  themes:
    - output: { themes: [&tidy { message: Remove a helper, warnings: [1] }] }
    - output: { themes: [*tidy, { message: Correct the help, warnings: [2] }, { message: Log less, warnings: [3] }] }
  drain[1]/mend/fixed: { findings: [*typo] }
  drain[2]/mend/fix: { blocked: The logger is generated }
expect:
  calls: { themes: 2, whole/quality/duplication: 1, drain/commit/commit: 1 }
  result: |
    Delivered:
    - A --dry-run flag
    - A --quiet flag

    Units:
    - Add both

    Left over:
    - The help has a typo (warning; its fix did not pass, and was undone)
    - The log is noisy (warning; its fix did not pass, and was undone)
