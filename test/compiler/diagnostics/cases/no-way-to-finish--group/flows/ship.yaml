steps:
  - id: polish
    steps:
      - id: build
        agent: coder
        on: { pass: build }
