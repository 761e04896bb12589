steps:
  - id: build
    agent: coder
  - goto: build
