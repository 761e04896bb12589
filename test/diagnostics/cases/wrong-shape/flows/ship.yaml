steps:
  run: npm test
