steps:
  - id: tests
    run: npm test
    on: { pass: end }
  - id: deploy
    run: npm run deploy
