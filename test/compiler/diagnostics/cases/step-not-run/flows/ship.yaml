steps:
  - assert: steps.tests.code == 0
  - { id: tests, run: npm test }
