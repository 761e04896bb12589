description: Makes a change, and mends it until the `verify` gate passes.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: implement
    agent: implementer
    # Extensions attach to steps by tag.
    tags: [build]
    prompt: |
      Carry out this task: ${{ inputs.task }}

      ${{ vars.tiers[inputs.tier] }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}

  # `fix` alternates judging and fixing. If the gate still fails after three fixes, so does this flow.
  - id: verify
    gate: verify
    tags: [build]
    fix:
      agent: implementer
      prompt: "The checks fail on the work done for this task: ${{ inputs.task }}"
result: "The implementer reported: ${{ steps.implement.summary }}"
