description: Writes acceptance criteria that can fail, and has code check their form.
inputs:
  task: { type: string, description: What to do. }
  tier:
    enum: [functional, polished, delightful]
    optional: true
    description: How finished it must be. Without it, polished for a new interface, delightful for a showcase, else functional.
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
  criteria:
    { type: string, default: "", description: "Your own acceptance criteria: the text of an acceptance-criteria.md." }
state:
  answers: { type: string, default: "" }
steps:
  # A person's own criteria are checked, and never rewritten.
  - id: given
    if: inputs.criteria != ''
    scan: criteria
    with:
      markdown: ${{ inputs.criteria }}
      task: ${{ inputs.task }}
    on:
      pass: end
      iterate: end
      fail: abort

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

      ${{ inputs.tier ? vars.tiers[inputs.tier] : 'Choose the tier too, unless earlier work names it: polished if the task builds or redesigns a graphical interface, delightful if that is for a showcase, a demo or a pitch, and otherwise functional.' }}

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}

      ${{ state.answers || 'If the task is too vague to have a plainest reading, give your best guess, and put `questions` for the person who asked.' }}
    output:
      outcomes:
        - fields:
            outcome: { type: string, description: What can be observed once the work is done. }
            verification: { type: string, description: The test or command that shows it. }
      constraints: { type: [string], description: Qualities that the work must keep or reach. }
      out_of_scope: { type: [string], description: What the work will not do. }
      tier: { enum: [functional, polished, delightful], default: functional }
      questions: { type: [string], max: 5, default: [], description: Usually none. Never one that the code can answer. }

  - id: clarify
    if: steps.write.output.questions.length > 0 && state.answers == ''
    ask: |
      The task is too vague to build from.

      ${{ steps.write.output.questions.map((question, i) => `${i + 1}. ${question}`).join('\n') }}
    output:
      answers: { type: string, min: 1, description: Your answers. }

  - id: clarified
    if: steps.clarify
    set:
      answers: |
        The person was asked: ${{ steps.write.output.questions.join(' ') }}
        They answered: ${{ steps.clarify.output.answers }}
    on:
      pass: { goto: write, max: 1 }

  - id: check
    scan: criteria
    with:
      criteria:
        outcomes: ${{ steps.write.output.outcomes }}
        constraints: ${{ steps.write.output.constraints }}
        out_of_scope: ${{ steps.write.output.out_of_scope }}
      task: ${{ inputs.task }}
    on:
      # A backward route shows the findings to the agent that it returns to.
      fail: write
      # Warnings are worth one rewrite. Those that remain are listed in the run's outcome.
      iterate: { goto: write, max: 1, exhausted: next }

# Later flows look for the OUT numbers in their `context`, and insist on an answer for each.
result: |
  Acceptance criteria${{ [steps.write?.output.tier ?? inputs.criteria.match(/^## Quality Baseline \W*(\w+)/m)?.[1] ?? '']
    .filter((tier) => !inputs.tier && (tier == 'polished' || tier == 'delightful')).map((tier) => ` for ${tier} work`).join('') }}:
  ${{ steps.write?.output.outcomes.map((it, i) => `- OUT-${i + 1}: ${it.outcome} (Shown by: ${it.verification})`).join('\n') ?? inputs.criteria }}

  ${{ steps.write ? `Constraints: ${steps.write.output.constraints.join('; ')}
  Out of scope: ${steps.write.output.out_of_scope.join('; ')}` : '' }}${{ state.answers && `\n\n${state.answers.trim()}` }}
