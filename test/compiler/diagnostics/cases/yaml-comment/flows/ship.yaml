steps:
  - agent: coder
    prompt: Fix issue #12 and nothing else
