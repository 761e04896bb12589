steps:
  - id: both
    isolate: worktree
    parallel:
      - { id: one, agent: coder }
      - { id: two, agent: coder }
