strategist: thinker
steps:
  - { id: plan, agent: reader }
  - { id: sub, flow: part, on: { invalid-plan: plan, blocked: abort } }
