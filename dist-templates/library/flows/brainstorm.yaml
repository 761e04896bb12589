description: Lays out three or more different approaches, and only then says which to take. Changes nothing.
inputs:
  task: { type: string, description: The problem. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: explore
    agent: engineer
    prompt: |
      Find at least three approaches to the problem below, after a look at what the project already has. They must rest
      on different ideas, and not be one idea in three sizes; let one be bold. Make the best case for each before you
      compare any. Then conclude with a pick, with the options that remain and what decides between them, or with the one
      question that must be answered first.

      Problem: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      approaches:
        min: 3
        max: 7
        type:
          - fields:
              name: { type: string, min: 1 }
              insight: { type: string, min: 1, description: "The idea that it rests on, and how it would work here." }
              pros: { type: [string], min: 1 }
              cons: { type: [string], min: 1 }
              risks: { type: [string], min: 1 }
      ending: { enum: [pick, options, question] }
      conclusion: { type: string, min: 1 }
    expect:
      - that: >-
          output.approaches.every((it, i) =>
          output.approaches.findIndex((other) => other.name == it.name || other.insight == it.insight) == i)
        message: Two approaches have the same name or insight. Each must rest on an idea of its own.
result: |
  ${{ steps.explore.output.approaches.map((it, i) => [
    `${i + 1}. ${it.name}: ${it.insight}`,
    `   For: ${it.pros.join('; ')}`,
    `   Against: ${it.cons.join('; ')}`,
    `   Risks: ${it.risks.join('; ')}`,
  ].join('\n')).join('\n\n') }}

  The ${{ steps.explore.output.ending }}: ${{ steps.explore.output.conclusion }}
