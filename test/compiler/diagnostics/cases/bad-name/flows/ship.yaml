steps:
  - id: end
    run: npm test
