steps:
  - id: parts
    each: [1, 2, 3, 4]
    steps:
      - { id: build, tags: [build], agent: coder, prompt: Go }
  - { id: look, tags: [review], review: reader, on: { fail: abort } }
