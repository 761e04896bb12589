description: Answers a question about the code, with how it works, why, its problems and advice. Changes nothing.
inputs:
  task: { type: string, description: The question. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: look
    agent: engineer
    prompt: |
      Answer the question below from the code and its history, and run what would settle a doubt. Say how the part in
      question works now, and why it came to be so. Then give any problems that bear on the question, and your advice
      with what each choice costs. If the evidence does not settle it, do not guess: say what is missing.

      Question: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      answer: { type: string, min: 1, description: "The answer, or as much as is known, in a few sentences." }
      how: { type: string, min: 1, description: How it works now. }
      why: { type: string, default: "", description: "Why it is so, where the code or its history says." }
      problems:
        default: []
        type:
          - fields:
              location: { type: string, pattern: '^.+:[1-9]\d{0,8}$', description: "path:line, from the project root." }
              problem: { type: string, min: 1 }
      advice:
        default: []
        type:
          - fields:
              choice: { type: string, min: 1 }
              trade_off: { type: string, min: 1, description: What it gains and what it costs. }
      missing:
        { type: string, default: "", description: Only if there is not enough data to answer. What would settle it. }

  - id: grounded
    if: steps.look.output.problems.length > 0
    run: |
      status=0
      while IFS= read -r place; do
        if [ -f "${place%:*}" ] && [ "$(awk 'END { print NR }' < "${place%:*}")" -ge "${place##*:}" ]; then continue; fi
        printf 'There is no %s.\n' "$place"
        status=1
      done
      exit "$status"
    stdin: |
      ${{ steps.look.output.problems.map((it) => it.location).join('\n') }}
    on:
      fail: { goto: look, max: 2, exhausted: abort }
result: >-
  ${{ [
    steps.look.output.missing && `Not enough data. ${steps.look.output.missing}`,
    steps.look.output.answer,
    `How it works: ${steps.look.output.how}`,
    steps.look.output.why && `Why: ${steps.look.output.why}`,
    steps.look.output.problems.map((it) => `Problem at ${it.location}: ${it.problem}`).join('\n'),
    steps.look.output.advice.map((it) => `Advice: ${it.choice} (${it.trade_off})`).join('\n'),
  ].filter((part) => part != '').join('\n\n') }}
