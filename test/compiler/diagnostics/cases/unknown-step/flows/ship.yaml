steps:
  - { id: tests, run: npm test }
  - assert: steps.test.code == 0
