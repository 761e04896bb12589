steps:
  - agent: coder
    tags: [build]
