steps:
  - { id: approve, ask: Approve the plan? }
