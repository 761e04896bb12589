strategist: thinker
steps:
  - { id: plan, agent: reader }
  - id: work
    steps:
      - { id: build, agent: coder }
    finally:
      - { id: tell, agent: reader }
    on: { invalid-plan: plan }
