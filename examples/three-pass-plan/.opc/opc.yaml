version: 1
use:
  flows: [execute-plan]
vars:
  test: node --test --test-reporter=spec *.check.mjs
