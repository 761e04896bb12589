description: Makes a small change, verifies it, and has one reviewer hold it against the request.
inputs:
  task: { type: string, description: What to do. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
limits: { agents: 25, time: 1h }
steps:
  - id: build
    phase: Build
    flow: build
    with:
      task: ${{ inputs.task }}
      guidance: ${{ inputs.guidance }}
      context: ${{ inputs.context }}

  # The commands of `verify` have `reuse`, so here they run again only after a fix.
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
            reviewers: []
            brief: &brief |
              Task: ${{ inputs.task }}

              ${{ inputs.guidance }}

              ${{ inputs.context }}
    fix: { agent: implementer, prompt: *brief, max: 2 }
    on:
      # Warnings that outlast the fixes are listed in the outcome. A critical finding has no route, so the run halts.
      iterate: { goto: next, defer: true }
result: ${{ steps.build.output }}
