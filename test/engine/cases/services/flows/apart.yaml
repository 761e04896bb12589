steps:
  - { id: edit, agent: coder, isolate: worktree }
