description: Checks each promised outcome against the finished work, and fails when one is unmet. Changes nothing.
inputs:
  task: { type: string, description: What was asked for. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: judge
    agent: pm
    tags: [test]
    prompt: |
      Decide whether the finished work does what the task below asks. Take each acceptance criterion in turn, and add
      any outcome that the task asks for and they leave out; if none are listed, take them all from the task. Check each
      yourself, by running the product or its tests. Another agent's report is not proof, and an outcome that you could
      not check is not met.

      ${{ vars.tiers[inputs.tier] }}

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      outcomes:
        min: 1
        type:
          - fields:
              id: { type: string, description: "Such as OUT-1, or a few words for an outcome that has no number." }
              met: boolean
              proof: { type: string, min: 1, description: "What you ran, and what you saw." }
    expect:
      - that: (inputs.context.match(/\bOUT-\d+/g) ?? []).every((id) => output.outcomes.some((it) => it.id == id))
        message: Judge every acceptance criterion under its own id (OUT-1, OUT-2 and so on).

  # The agent reports facts, and code draws the conclusion.
  - id: met
    assert: steps.judge.output.outcomes.every((it) => it.met)
    tags: [test]
    message: |
      These outcomes are not met:
      ${{ steps.judge.output.outcomes.filter((it) => !it.met).map((it) => `- ${it.id}: ${it.proof}`).join('\n') }}
    on:
      fail: abort
result: |
  Accepted:
  ${{ steps.judge.output.outcomes.map((it) => `- ${it.id}: ${it.proof}`).join('\n') }}
