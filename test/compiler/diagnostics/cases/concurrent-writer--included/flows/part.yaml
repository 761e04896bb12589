steps:
  - run: npm test
    fix: coder
