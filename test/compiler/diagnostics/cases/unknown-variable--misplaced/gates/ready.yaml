checks:
  - assert: steps.plan.verdict == 'pass'
