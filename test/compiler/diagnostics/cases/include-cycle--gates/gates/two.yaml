checks:
  - gate: one
