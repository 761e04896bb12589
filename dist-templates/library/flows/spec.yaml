description: Writes acceptance criteria that can fail, and has code check their form.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: write
    agent: pm
    prompt: |
      Write acceptance criteria for the task below. Look at the project first, so that they use its real names and
      commands. Others will build and test from your words alone.

      - Give three to seven distinct outcomes, which together cover the whole task. Each must be able to fail.
      - Give each a test or a command that would show it without a person's help.
      - Make at least one about what happens on bad input or a failure.
      - Use a word such as "fast", "clean" or "intuitive" only with a measure.
      - If a schedule, a webhook or CI starts the work, make one outcome fire that real trigger.
      - Name at least one quality that must not get worse, and one thing that is out of scope.
      - If finished work was sent back for missing an outcome, keep that outcome. Never soften it to fit the work.

      ${{ vars.tiers[inputs.tier] }}

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}

      ${{ steps.write?.output ? 'An earlier draft follows. Change only what it was sent back for.' : '' }}
      ${{ steps.write?.output ?? '' }}
    output:
      outcomes:
        - fields:
            outcome: { type: string, description: What can be observed once the work is done. }
            verification: { type: string, description: The test or command that shows it. }
      constraints: { type: [string], description: Qualities that the work must keep or reach. }
      out_of_scope: { type: [string], description: What the work will not do. }

  - id: check
    scan: criteria
    with:
      criteria: ${{ steps.write.output }}
      task: ${{ inputs.task }}
    on:
      # A backward route shows the findings to the agent that it returns to.
      fail: write
      # Warnings are worth one rewrite. Those that remain are listed in the run's outcome.
      iterate: { goto: write, max: 1, exhausted: next }

# Later flows look for the OUT numbers in their `context`, and insist on an answer for each.
result: |
  Acceptance criteria:
  ${{ steps.write.output.outcomes.map((it, i) => `- OUT-${i + 1}: ${it.outcome} (Shown by: ${it.verification})`).join('\n') }}

  Constraints: ${{ steps.write.output.constraints.join('; ') }}
  Out of scope: ${{ steps.write.output.out_of_scope.join('; ') }}
