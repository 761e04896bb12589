steps:
  - id: both
    parallel:
      - { id: docs, agent: coder }
      - { id: tests, run: npm test }
