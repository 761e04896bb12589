steps:
  - parallel:
      - { id: tests, run: npm test }
      - assert: steps.tests.code == 0
  - id: own
    assert: steps.own.rounds == 0
