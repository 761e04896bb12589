description: Fixes the warnings that earlier steps of the run put off, and has each fix checked. With none, it does nothing.
inputs:
  task: { type: string, default: "", description: What the work is meant to do. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
steps:
  - id: warnings
    if: deferred.length > 0
    tags: [review]
    gate:
      checks:
        - id: verify
          gate: verify
        - id: fixed
          review: validator
          prompt: |
            The claim: each of the earlier findings is now resolved. Check them one by one, and report any that still
            holds, at the severity that it had. Report something new only if these fixes caused it.

            ${{ inputs.guidance }}
    fix:
      agent: implementer
      prompt: |
        Reviewers have let the work pass, with warnings. ${{ inputs.task && `It was done for this task: ${inputs.task}` }}

        ${{ inputs.guidance }}
      first: ${{ deferred }}
      max: 2
    on:
      # Warnings that outlast the fixes are listed in the outcome.
      iterate: next
result: "${{ steps.warnings?.verdict == 'pass' ? 'The warnings of the review have been fixed.' : '' }}"
