steps:
  - assert: outcome.verdict == 'pass'
  - { id: tests, run: npm test }
finally:
  - assert: outcome.verdict == 'passed'
  - assert: steps.tests.code == 0
