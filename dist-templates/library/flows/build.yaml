description: Makes a change, and fixes it until the `verify` gate passes.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: implement
    agent: implementer
    # Extensions attach to steps by tag.
    tags: [build, recall]
    prompt: |
      Carry out this task: ${{ inputs.task }}

      ${{ vars.tiers[inputs.tier] }}
      ${{ inputs.tier == 'functional' ? '' : [
        'Reviewers grade any graphical interface that you add or change by those of these items that it touches:',
        ...vars.checklist.filter((it) => it[inputs.tier] != 'none').map((it) => `- ${it.item} (${it[inputs.tier]})`),
      ].join('\n') }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}

  # `fix` alternates judging and fixing. If the gate still fails after three fixes, so does this flow.
  - id: verify
    gate: verify
    tags: [build]
    fix:
      agent: implementer
      prompt: |
        The checks fail on the work done for this task: ${{ inputs.task }}

        ${{ inputs.guidance }}

        ${{ inputs.context }}

  # An agent that changes nothing would pass every check above. Work that was sent back here must change too, or it
  # would only be judged again until it had a lucky day.
  - id: changed
    scan: scope
    since: flow
    with: { min: 1 }
    on:
      fail: { goto: implement, max: 1 }

  # To `verify`, a test that an earlier flow of this run wrote is new, and deleting it leaves no trace.
  - id: kept-tests
    scan: weakened-tests
    since: flow
    on:
      fail: { goto: implement, max: 1 }
result: "The implementer reported: ${{ steps.implement.summary }}"
