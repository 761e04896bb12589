steps:
  - agent: coder
    prompt: "Add a flag.
  - run: npm test
