strategist: thinker
steps:
  - { id: sub, flow: part }
  - id: secure
    gate:
      security: true
      checks: [{ id: audit, run: make audit }]
