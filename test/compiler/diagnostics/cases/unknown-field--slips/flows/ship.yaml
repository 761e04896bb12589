steps:
  - id: plan
    agent: reader
    output:
      size: { enum: [small, large] }
  - { id: build, agent: coder }
  - assert: steps.plan.size == 'small'
  - assert: steps.build.output
  - assert: steps.plan.findings.problem == ''
  - assert: inputs.task == ''
  - flow: part
    with: { tsak: Go }
