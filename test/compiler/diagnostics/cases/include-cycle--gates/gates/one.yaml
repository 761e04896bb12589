checks:
  - gate: two
