steps:
  - { id: ready, gate: ready }
