steps:
  - id: group
    steps:
      - { id: tests, run: npm test }
  - assert: steps.tests.code == 0
