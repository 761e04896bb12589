steps:
  - id: plan
    agent: reader
    output:
      size: { enum: [small, large] }
  - assert: steps.plan.verdict == 'passed'
  - assert: steps.plan.findings.some((it) => it.severity == 'error')
  - assert: "['smal'].includes(steps.plan.output.size)"
  - flow: part
    with: { tier: polishd }
