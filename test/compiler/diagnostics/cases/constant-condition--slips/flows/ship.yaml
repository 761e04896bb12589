steps:
  - id: plan
    agent: reader
    output:
      size: { enum: [small, large] }
  - assert: steps.plan
  - assert: steps.plan.verdict
  - assert: steps.plan.output.size == 'small' || 'large'
  - assert: steps.plan.verdict == 'pass' && steps.plan.findings
  - assert: "'steps.plan.verdict'"
  - assert: steps.plan.findings.filter((it) => it.severity == 'critical')
