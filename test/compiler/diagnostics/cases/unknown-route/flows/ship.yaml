steps:
  - run: npm test
    on:
      failure: end
