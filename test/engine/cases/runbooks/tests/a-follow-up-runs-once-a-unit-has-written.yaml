description: It is not added twice, and the failure after it goes back to the unit that built.
flow: followed
inputs: { task: Add a flag }
answers:
  prove/look: [{ findings: [{ severity: critical, problem: Ignored flag, why: It was asked, fix: Read it }] }, {}]
expect:
  calls: { judge/look: 1, make/write: 2, judge-2/look: 2, tidy-2/write: 2, judge-3/look: 1, tidy/write: 1 }
