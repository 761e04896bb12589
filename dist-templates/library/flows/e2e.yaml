description: Walks through the running product as a new user, and keeps a transcript. Changes nothing.
inputs:
  task: { type: string, description: What a user should be able to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: walk
    review: new-user
    tags: [test]
    prompt: |
      Start the product on this machine as its documents say, and use the work described below from beginning to end.
      Reading the code is not a walk-through. Save what you typed and what came back in ${{ run.dir }}/walk-through/,
      keep scratch files out of the project, and stop whatever you started. If this machine cannot run the product, say
      that you are blocked.

      ${{ vars.tiers[inputs.tier] }}

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    warnings: defer
    on:
      fail: abort

  # No findings and no transcript means that nobody looked.
  - id: transcript
    scan: artifacts
    with: { files: ["walk-through/**"] }
    on:
      fail: { goto: walk, max: 1 }
result: A new user got through. The transcript is in ${{ run.dir }}/walk-through/.
