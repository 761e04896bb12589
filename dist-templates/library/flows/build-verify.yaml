description: Builds a change against acceptance criteria, then has it verified, reviewed and tested by other roles.
inputs:
  task: { type: string, description: What to do. }
  tier:
    enum: [functional, polished, delightful]
    optional: true
    description: How finished it must be. Without it, polished for a new interface, delightful for a showcase, else functional.
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
  criteria:
    { type: string, default: "", description: "Your own acceptance criteria: the text of an acceptance-criteria.md." }
limits: { time: 4h }
steps:
  - id: spec
    phase: Specify
    flow: spec
    with:
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      guidance: ${{ inputs.guidance }}
      context: ${{ inputs.context }}
      criteria: ${{ inputs.criteria }}

  - id: build
    phase: Build
    flow: build
    with:
      task: ${{ inputs.task }}
      # `spec` names the tier that it chose in its first line.
      tier: &tier >-
        ${{ inputs.tier ?? (steps.spec.output.startsWith('Acceptance criteria for delightful') ? 'delightful'
        : steps.spec.output.startsWith('Acceptance criteria for polished') ? 'polished' : 'functional') }}
      guidance: ${{ inputs.guidance }}
      context: |
        ${{ inputs.context }}

        ${{ steps.spec.output }}

  - id: reviewers
    phase: Review
    flow: pick-reviewers
    with:
      task: ${{ inputs.task }}

  # `verify` is part of this gate so that a fix for a reviewer cannot break the tests unseen.
  - id: review
    phase: Review
    tags: [review]
    gate:
      checks:
        - id: verify
          gate: verify
        - id: code
          gate: code-review
          with:
            reviewers: ${{ steps.reviewers.output }}
            tier: *tier
            brief: &brief |
              Task: ${{ inputs.task }}

              ${{ inputs.guidance }}

              ${{ steps.spec.output }}
    fix: { agent: implementer, prompt: *brief }
    on:
      # Warnings that outlast the fixes are listed in the outcome. A critical finding has no route, so the run halts.
      iterate: { goto: next, defer: true }

  - id: test-design
    phase: Test
    flow: test-design
    with:
      task: ${{ inputs.task }}
      tier: *tier
      guidance: ${{ inputs.guidance }}
      context: |
        ${{ steps.spec.output }}

        ${{ steps['test-design']?.output ? 'These were designed for an earlier attempt. Keep each, in order, unless it contradicts the criteria.' : '' }}
        ${{ steps['test-design']?.output ?? '' }}

  - id: test-execute
    phase: Test
    flow: test-execute
    with:
      task: ${{ inputs.task }}
      tier: *tier
      guidance: ${{ inputs.guidance }}
      context: ${{ steps['test-design'].output }}
    on:
      fail: { goto: build, max: 2 }
result: |
  ${{ steps.spec.output }}
  ${{ steps['test-execute'].output }}
