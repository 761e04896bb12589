description: Discusses a feature from several angles, builds it with `build-verify`, and clears it with `pre-release`.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
limits: { agents: 250, time: 8h }
steps:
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

        Three roles discussed the task. Where they disagree, decide, and say why.
        - The product manager: ${{ steps.product.output.points.join(' ') }}
        - A daily user: ${{ steps.user.output.points.join(' ') }}
        - The devil's advocate: ${{ steps.doubts.output.points.join(' ') }}

  - id: build
    flow: build-verify
    with:
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      guidance: ${{ inputs.guidance }}
      context: ${{ steps.design.output }}

  - id: release
    flow: pre-release
    with:
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      context: ${{ steps.build.output }}
    on:
      # The agents of the build are shown what failed. After two returns the run halts.
      fail: { goto: build, max: 2 }
result: ${{ steps.release.output }}
