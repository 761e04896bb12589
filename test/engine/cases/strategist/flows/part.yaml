steps:
  - { id: build, agent: coder, prompt: Add the index }
  - { id: look, review: reader, fix: { agent: coder, max: 2 } }
