steps:
  - gate: verfy
