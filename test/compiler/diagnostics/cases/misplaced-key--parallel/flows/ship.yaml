steps:
  - parallel:
      - run: npm test
        on: { fail: end }
