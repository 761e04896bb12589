steps:
  - id: plan
    agent: reader
    output:
      size: { enum: [small, large] }
  - if: steps.plan.output.sise == 'small'
    run: npm test
