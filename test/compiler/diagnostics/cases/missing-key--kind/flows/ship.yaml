steps:
  - id: build
    prompt: Add a flag.
