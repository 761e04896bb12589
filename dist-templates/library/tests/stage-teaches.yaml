description: In teach mode the person is shown each finding, and no agent writes.
flow: stage
inputs: { brief: Say what is in scope., file: scope.md, sections: [In scope], mode: teach }
answers:
  by-hand: approve
  judge/form:
    - { findings: [{ severity: critical, problem: The heading is missing }] }
    - { findings: [] }
  judge/substance:
    { findings: [{ severity: warning, problem: Search is not graded, why: It may be hard, fix: Grade it }] }
expect:
  status: done
  path: [by-hand, judge, by-hand, judge, by-hand, judge]
  findings: [Search is not graded]
