version: 1
use:
  policies: [safety]
vars:
  test: node --test --test-reporter=spec slug.check.mjs
