steps:
  - id: build
    agent: coder
    on: { fail: abort }
