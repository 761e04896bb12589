steps:
  - run: npm test
    fix: { agent: coder, max: 0 }
