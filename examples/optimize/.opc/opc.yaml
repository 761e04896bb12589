version: 1
use:
  flows: [optimize]
vars:
  test: node --test --test-reporter=spec duplicates.check.mjs
  measure: node measure.mjs
