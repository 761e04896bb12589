steps:
  - id: build
    agent:coder
    prompt: Add a flag.
