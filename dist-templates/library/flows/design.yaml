description: Chooses a technical approach, and says what was rejected and why. Changes nothing.
inputs:
  task: { type: string, description: What to do. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: choose
    agent: architect
    prompt: |
      Choose how to build the task below. Read the code that it touches, weigh at least two approaches, and take the
      simplest that does all of it. Where the task is unclear, take the plainest reading and list it as a risk.

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      approach: { type: string, min: 1, description: "The parts that change, their interfaces, and how data moves." }
      rejected: { type: [string], min: 1, description: "Each other approach, with the reason against it." }
      risks: { type: [string], description: "What could make this wrong, and what would be hard to undo." }
result: |
  Design: ${{ steps.choose.output.approach }}

  Rejected: ${{ steps.choose.output.rejected.join('; ') }}
  Risks: ${{ steps.choose.output.risks.join('; ') || 'none named' }}
