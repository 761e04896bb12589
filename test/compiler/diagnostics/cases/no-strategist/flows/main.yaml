steps:
  - id: plan
    agent: planner
  - id: build
    agent: implementer
    on: { invalid-plan: plan }
