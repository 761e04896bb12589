description: Has three roles weigh a decision alone, answer each other, and sum up. Gives no verdict, and changes nothing.
inputs:
  task: { type: string, description: What is to be decided. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  # These run at once, so that no view is coloured by another.
  - id: views
    phase: Views
    each: &panel [architect, engineer, test-designer]
    as: speaker
    concurrency: 3
    steps:
      - id: view
        agent: ${{ speaker }}
        prompt: |
          This is the first round of a discussion, and nothing is being built or graded. Look at the project, and give
          your own view of the topic from your role's angle. The others will read it and answer.

          Topic: ${{ inputs.task }}

          ${{ inputs.guidance }}

          ${{ inputs.context }}
        output:
          observations: { type: [string], min: 1, description: What you found in the project that bears on it. }
          approach: { type: string, min: 1 }
          risks: [string]
          questions: [string]
          irreversible: { type: boolean, description: Whether the choice would be very costly to take back. }
    result:
      irreversible: ${{ steps.view.output.irreversible }}
      text: |
        The ${{ speaker }} would: ${{ steps.view.output.approach }}
        Observations: ${{ steps.view.output.observations.join('; ') }}
        Risks: ${{ steps.view.output.risks.join('; ') || 'none' }}
        Questions: ${{ steps.view.output.questions.join('; ') || 'none' }}

  - id: replies
    phase: Replies
    each: *panel
    as: speaker
    concurrency: 3
    steps:
      - id: reply
        agent: ${{ speaker }}
        prompt: |
          This is the second round of a discussion. Read the first views, one of which is yours. Answer only where you
          differ from another, or have changed your mind, and more briefly than before.

          Topic: ${{ inputs.task }}

          ${{ steps.views.output.map((it) => it.text).join('\n') }}
        output:
          differences: { type: [string], max: 5, description: Each with its reason. Empty if you agree with all. }
    result: "${{ steps.reply.output.differences.map((point) => `- The ${speaker}: ${point}`) }}"

  # Agreement that came this easily, or a choice with no way back, has not been tested yet.
  - id: challenge
    phase: Replies
    if: steps.replies.output.flat().length == 0 || steps.views.output.some((it) => it.irreversible)
    agent: devil-advocate
    prompt: |
      Challenge the approach that this discussion is heading for.

      Topic: ${{ inputs.task }}

      ${{ steps.views.output.map((it) => it.text).join('\n') }}
      ${{ steps.replies.output.flat().join('\n') }}
    output:
      challenges:
        max: 3
        type:
          - fields:
              assumption: string
              failure: { type: string, description: A scenario in which the assumption fails. }
              convinced_by: string
              alternative: string

  - id: sum-up
    phase: Sum up
    agent: architect
    prompt: |
      Sum up this discussion, and add nothing that nobody said. A difference or a challenge that the others have not
      answered is open.

      Topic: ${{ inputs.task }}

      ${{ steps.views.output.map((it) => it.text).join('\n') }}
      Replies:
      ${{ steps.replies.output.flat().join('\n') || 'Nobody differed.' }}
      ${{ steps.challenge?.output.challenges.map((it) => `- The devil's advocate. Assumption: ${it.assumption} Failure: ${it.failure} Convinced by: ${it.convinced_by} Alternative: ${it.alternative}`).join('\n') ?? '' }}
    output:
      agreed: { type: [string], description: What all held from the start. }
      settled: { type: [string], description: "Each difference that was resolved, and how." }
      open: { type: [string], description: What a person must still decide. }
      decision: { type: string, min: 1 }
      criteria:
        { type: [string], min: 3, max: 7, description: What could be observed if the decision is carried out well. }
result: |
  Decision: ${{ steps['sum-up'].output.decision }}

  Agreed: ${{ steps['sum-up'].output.agreed.join('; ') || 'nothing' }}
  Settled: ${{ steps['sum-up'].output.settled.join('; ') || 'nothing' }}
  Open: ${{ steps['sum-up'].output.open.join('; ') || 'nothing' }}

  Criteria:
  ${{ steps['sum-up'].output.criteria.map((it) => `- ${it}`).join('\n') }}
