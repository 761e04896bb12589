description: Fixes a fault at its cause, until the `verify` gate passes.
inputs:
  task: { type: string, description: What is wrong. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: mend
    flow: build
    with:
      task: ${{ inputs.task }}
      context: ${{ inputs.context }}
      guidance: |
        This is a repair. See the fault happen before you edit, trace it to its cause, and fix it there. Look for the
        same mistake in the code nearby. Leave a test that fails without your change, and name the cause in your summary.
        If a test already reproduces the fault, make it pass as it is written.

        ${{ inputs.guidance }}
result: ${{ steps.mend.output }}
