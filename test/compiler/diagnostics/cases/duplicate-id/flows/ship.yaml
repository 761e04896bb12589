steps:
  - id: check
    run: npm test
  - id: check
    run: npm run lint
