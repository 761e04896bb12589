steps:
  - { id: ready, gate: ready, on: { fail: abort } }
