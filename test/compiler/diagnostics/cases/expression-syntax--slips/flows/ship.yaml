steps:
  - { id: unit-tests, run: npm test }
  - assert: steps.unit-tests.code == 0
  - assert: steps.unit.code ==
  - assert: not steps.unit
  - assert: run.id == 'open
  - assert: steps.run-1.code == 0
