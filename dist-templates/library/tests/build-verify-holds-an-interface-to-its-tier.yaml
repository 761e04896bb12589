description: The tier that `spec` chose brings its checklist to the builder, the reviewers and the test cases.
flow: build-verify
inputs: { task: Build a settings page }
vars: { test: npm test }
changed: { settings.html: 51 }
answers:
  spec/write:
    output:
      outcomes: [{ outcome: The page saves the name, verification: npm test }]
      constraints: [No new dependency]
      out_of_scope: [Undo]
      tier: polished
  reviewers/pick: { output: { reviewers: [frontend, designer] } }
  test-design/design:
    - output: { cases: [{ steps: Save a name, expected: It is kept, covers: [OUT-1] }] }
    - output:
        cases:
          - steps: Go through the page by keyboard at each width, in both themes
            expected: Nothing overlaps, and focus shows
            covers:
              [
                OUT-1,
                TC-TIER-01,
                TC-TIER-02,
                TC-TIER-03,
                TC-TIER-04,
                TC-TIER-07,
                TC-TIER-08,
                TC-TIER-09,
                TC-TIER-10,
                TC-TIER-11,
              ]
            rival: A fixed width of 800 px
        skipped: [{ id: TC-TIER-05, reason: It shows no code }, { id: TC-TIER-06, reason: It has no table }]
  test-execute/execute: { output: { graphical: true, cases: [{ id: CASE-1, passed: true, observed: It holds }] } }
expect:
  status: done
  calls: { test-design/design: 2, test-execute/evidence/screenshots: 1 }
  prompts:
    build/implement: ["collapses at 375 px (critical)", "views fade or slide (suggestion)"]
    review/code/reviewers/designer: "with colours as tokens (warning)"
    test-design/design: ["TC-TIER-11: Focus", each listed item must be]
    test-execute/execute: ["wrong version: A fixed width of 800 px", "Skipped, TC-TIER-06: It has no table"]
