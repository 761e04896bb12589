steps:
  - run: npm test
    on:
      fail: { goto: end, max: 2 }
