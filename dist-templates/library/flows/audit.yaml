description: Audits the change for security, compliance and accessibility. Changes nothing.
inputs:
  task: { type: string, default: "", description: What is to be audited. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: judge
    review: [security, compliance, a11y, skeptic-owner]
    tags: [review]
    prompt: |
      This is the last audit before the work reaches users. Follow each changed feature through all the code that it
      relies on, changed or not. If nothing has changed, audit what the task names, or else the whole project. If your
      angle does not apply, say so and report nothing.

      ${{ inputs.task && `Task: ${inputs.task}` }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    warnings: defer
    on:
      fail: abort
result: The audit of security, compliance and accessibility found nothing critical.
