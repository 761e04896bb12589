steps:
  - id: build
    agent: coder
  - run: npm test
    on:
      fail: biuld
