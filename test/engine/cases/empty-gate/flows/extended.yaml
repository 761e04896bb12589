steps:
  - { id: check, gate: ready, tags: [review] }
