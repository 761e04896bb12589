description: Asks you what the code cannot answer, and what done means, before any work begins. Changes nothing.
inputs:
  task: { type: string, description: What to do. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: prepare
    agent: pm
    prompt: |
      Prepare one short interview with the person who asked for the task below. Look at the project first, and ask nothing
      that it answers. Ask what would most change the work, such as who the users are, the product's stage, any personal
      data, and its markets. Put related points in one question, and say what you would assume without an answer. They
      are asked separately what done means, how to verify it and how to judge its quality.

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      questions:
        min: 3
        max: 5
        type:
          - fields:
              question: { type: string, min: 1 }
              assumption: { type: string, min: 1 }
      tier:
        enum: [functional, polished, delightful]
        description: Polished for a graphical interface, delightful for a showcase, a demo or a pitch, else functional.

  - id: answer
    ask: |
      ${{ steps.prepare.output.questions.map((it, i) => `${i + 1}. ${it.question} (Otherwise: ${it.assumption})`).join('\n') }}

      The tier will be ${{ steps.prepare.output.tier }}, unless you name another.
    output:
      answers: { type: string, default: "", description: "Your answers, where the assumptions are wrong." }
      done: { type: string, min: 1, description: "What is true when the work is done?" }
      verified: { type: string, min: 1, description: "How is that verified?" }
      quality: { type: string, min: 1, description: "How is its quality judged?" }
      tier: { enum: [functional, polished, delightful], optional: true, description: How finished it must be. }
result:
  tier: ${{ steps.answer.output.tier ?? steps.prepare.output.tier }}
  brief: |
    The person who asked was interviewed.
    ${{ steps.prepare.output.questions.map((it, i) => `${i + 1}. ${it.question} (Unless they say otherwise: ${it.assumption})`).join('\n') }}
    Their answers: ${{ steps.answer.output.answers || 'the assumptions hold.' }}
    Done means: ${{ steps.answer.output.done }}
    It is verified by: ${{ steps.answer.output.verified }}
    Its quality is judged by: ${{ steps.answer.output.quality }}
