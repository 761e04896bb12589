steps:
  - { agent: coder, prompt: Build it, then test it }
