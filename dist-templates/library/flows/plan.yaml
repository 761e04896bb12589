description: Lists the steps of a change in order, each with a way to check it. Changes nothing.
inputs:
  task: { type: string, description: What to do. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: write
    agent: planner
    prompt: |
      Plan the task below for one implementer, in as few steps as it needs.

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      steps:
        min: 1
        type:
          - fields:
              change: { type: string, description: "What to change, and in which files." }
              check: { type: string, description: How to see that it worked. }
result: |
  Plan:
  ${{ steps.write.output.steps.map((it, i) => `${i + 1}. ${it.change} (Check: ${it.check})`).join('\n') }}
