steps:
  - agent: coder
    prompt: { say: hello }
