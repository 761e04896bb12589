steps:
  - { id: build, agent: coder }
  - { id: tests, run: make test, on: { fail: { goto: build, max: 1 } } }
  - id: secure
    gate:
      security: true
      checks: [{ id: audit, run: make audit }]
