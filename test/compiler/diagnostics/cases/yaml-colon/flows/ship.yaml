steps:
  - agent: coder
    prompt: Remember: keep it small
