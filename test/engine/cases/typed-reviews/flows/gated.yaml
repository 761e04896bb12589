steps:
  - { id: check, gate: thorough }
