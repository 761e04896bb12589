steps:
  - if: Date.now() > 0
    run: npm test
