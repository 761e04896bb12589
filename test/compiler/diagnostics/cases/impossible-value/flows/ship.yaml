steps:
  - id: plan
    agent: reader
    output:
      size: { enum: [small, large] }
  - if: steps.plan.output.size == 'smal'
    run: npm test
