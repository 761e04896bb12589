steps:
  - id: plan
    agent: reader
    prompt: Plan
    output:
      tasks: [string]
      notes: { type: [string], default: [] }
    expect:
      - that: output.tasks.length > 1
        message: Only ${{ output.tasks.length }} task, so split it.
result: ${{ steps.plan.output }}
