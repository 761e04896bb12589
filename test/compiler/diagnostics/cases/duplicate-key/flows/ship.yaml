steps:
  - run: npm test
    run: npm run lint
