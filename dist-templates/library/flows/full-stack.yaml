description: Discusses a feature from several angles, builds it with `build-verify`, and clears it with `pre-release`.
inputs:
  task: { type: string, description: What to do. }
  tier:
    enum: [functional, polished, delightful]
    optional: true
    description: How finished it must be. Without it, polished for a new interface, delightful for a showcase, else functional.
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
  interview: { type: boolean, default: false, description: Whether to begin with questions for you. }
limits: { agents: 250, time: 8h }
steps:
  - id: interview
    phase: Discuss
    if: inputs.interview
    flow: interview
    with:
      task: ${{ inputs.task }}

  # These run at once, so that no view is coloured by another.
  - id: discuss
    phase: Discuss
    parallel:
      - id: product
        agent: pm
        prompt: &discussion |
          Nothing has been built yet. Look at the project, and give your view of the task below from your own angle:
          what it must get right, and what is likeliest to go wrong. An architect will weigh your points with others.

          Task: ${{ inputs.task }}

          ${{ inputs.guidance }}

          ${{ inputs.context }}

          ${{ steps.interview?.output.brief ?? '' }}
        output: &view
          points: { type: [string], min: 1, max: 5, description: The most important first. }
      - id: user
        agent: active-user
        prompt: *discussion
        output: *view
      - id: doubts
        agent: devil-advocate
        prompt: *discussion
        output: *view

  - id: design
    phase: Discuss
    flow: design
    with:
      task: ${{ inputs.task }}
      guidance: ${{ inputs.guidance }}
      context: |
        ${{ inputs.context }}

        ${{ steps.interview?.output.brief ?? '' }}

        Three roles discussed the task. Where they disagree, decide, and say why.
        - The product manager: ${{ steps.product.output.points.join(' ') }}
        - A daily user: ${{ steps.user.output.points.join(' ') }}
        - The devil's advocate: ${{ steps.doubts.output.points.join(' ') }}

  - id: build
    flow: build-verify
    with:
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier ?? steps.interview?.output.tier }}
      guidance: ${{ inputs.guidance }}
      context: |
        ${{ steps.interview?.output.brief ?? '' }}

        ${{ steps.design.output }}

  - id: release
    flow: pre-release
    with:
      task: ${{ inputs.task }}
      # `spec` names the tier that it chose in its first line.
      tier: >-
        ${{ inputs.tier ?? steps.interview?.output.tier ??
        (steps.build.output.startsWith('Acceptance criteria for delightful') ? 'delightful'
        : steps.build.output.startsWith('Acceptance criteria for polished') ? 'polished' : 'functional') }}
      context: ${{ steps.build.output }}
    on:
      # The agents of the build are shown what failed. After two returns the run halts.
      fail: { goto: build, max: 2 }
result: ${{ steps.release.output }}
