description: Has the change reviewed by roles that suit it. Changes nothing, and fails on a critical finding.
inputs:
  task: { type: string, default: "", description: "What the change is meant to do, or what to look at." }
  reviewers:
    type: [role]
    default: []
    description: Who reviews, besides skeptic-owner. With none, they are picked to suit the change.
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
# In a runbook that has built something, the warnings are then fixed.
follow-up: mend
steps:
  - id: something-to-review
    if: inputs.task == ''
    scan: scope
    with: { min: 1 }
    on:
      fail: abort

  - id: reviewers
    if: inputs.reviewers.length == 0
    flow: pick-reviewers
    with:
      task: ${{ inputs.task }}

  - id: judge
    gate: code-review
    tags: [review]
    with:
      reviewers: ${{ steps.reviewers?.output ?? inputs.reviewers }}
      tier: ${{ inputs.tier }}
      brief: |
        ${{ inputs.task && `Task: ${inputs.task}` }}

        ${{ inputs.guidance }}

        ${{ inputs.context }}
    # Warnings are reported, and do not fail the review.
    warnings: defer
    on:
      # Without a route the run would halt and wait. `abort` ends this flow as failed, with the findings.
      fail: abort
result: >-
  Reviewed by ${{ [...(steps.reviewers?.output ?? inputs.reviewers).filter((role) => role != 'skeptic-owner'), 'skeptic-owner']
  .join(', ').replace(/, (?=skeptic-owner$)/, ' and ') }}, with no critical finding.
