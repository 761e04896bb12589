description: Has a role that did not build the work design its test cases. Changes nothing.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: design
    agent: test-designer
    tags: [test]
    prompt: |
      Design test cases for the work done on the task below. If there are acceptance criteria, cover every one.

      ${{ vars.tiers[inputs.tier] }}

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      cases:
        min: 1
        max: 20
        type:
          - fields:
              steps: { type: string, description: "What to do, with the exact input." }
              expected: { type: string, description: What must be observed. }
              covers: { type: [string], default: [], description: "The criteria that it tests, such as OUT-1." }
    expect:
      - that: (inputs.context.match(/\bOUT-\d+/g) ?? []).every((id) => output.cases.some((it) => it.covers.includes(id)))
        message: Every acceptance criterion (OUT-1, OUT-2 and so on) must be in the `covers` of some case.
# `test-execute` looks for the CASE numbers in its `context`, and insists on a result for each.
result: |
  Test cases:
  ${{ steps.design.output.cases.map((it, i) => `- CASE-${i + 1}: ${it.steps} (Expected: ${it.expected})`).join('\n') }}
