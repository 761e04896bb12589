steps:
  - id: plan
    agent: reader
    output:
      size: { enum: [small, large] }
  - assert: output.size == 'small'
  - assert: steps.plan.output.size == small
  - assert: index > 0
