description: Takes an idea through research, scope, requirements, decisions, contract and cards, then builds each card.
inputs:
  task: { type: string, description: The idea. }
  mode: { enum: [work, teach], default: work, description: "Who writes and builds: an agent (work) or you (teach)." }
  folder:
    type: string
    default: docs/delivery
    pattern: "^[^/](.*[^/])?$"
    description: Where the documents go, from the project root, with no slash at either end.
limits: { agents: 400, time: 12h }
steps:
  - id: research
    phase: Define
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/research.md
      sections: [Problem, Users, What exists, Open questions]
      brief: |
        Establish who has the problem, how they cope today, and what this project and others already offer. Give a
        source for each fact. The idea: ${{ inputs.task }}

  - id: scope
    phase: Define
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/scope.md
      sections: [In scope, Out of scope, Risks]
      brief: |
        Choose the smallest set of features that solves the problem in the research. Grade each as easy, medium or hard,
        with the reason. Say what is left out, and why.

  - id: sign-off
    phase: Define
    if: inputs.mode == 'work'
    ask: Everything that follows is built on ${{ inputs.folder }}/scope.md. Is that the right scope?
    on:
      # A rejection's note goes back to the author as a finding.
      fail: scope

  - id: requirements
    phase: Define
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/requirements.md
      sections: [Requirements, Failure cases]
      brief: |
        Turn each feature in scope into behaviour that can be observed and can fail. Number the requirements REQ-1,
        REQ-2 and so on, failure cases included.

  # Code reads the numbers, so that no agent can leave a requirement off the list.
  - id: numbered
    phase: Define
    run: grep -o 'REQ-[0-9][0-9]*' < "$FILE" || { echo "$FILE has no requirement numbered like REQ-1."; exit 1; }
    env:
      FILE: ${{ inputs.folder }}/requirements.md
    on:
      fail: requirements

  - id: decisions
    phase: Design
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/decisions.md
      sections: [Decisions, Rejected options]
      brief: |
        Record each technical choice that would be costly to reverse, with the requirement that drives it, a real
        alternative, and what the choice costs.

  - id: contract
    phase: Design
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/contract.md
      sections: [Interfaces, Data, Errors]
      brief: |
        Fix the names, shapes and errors of every interface between the parts, with an example of each, so exactly that
        two people could build the two sides apart.

  - id: cards
    phase: Design
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/cards.md
      sections: [Cards]
      brief: |
        Split the work into small cards, numbered CARD-1, CARD-2 and so on in the order to build them. Each says what to
        build, the REQ numbers that it delivers, the files that it may touch (tests included), and what to run on the
        working system to prove it. Every requirement must be claimed by a card.

  - id: listed
    phase: Design
    run: grep -oE '(CARD|REQ)-[0-9]+' < "$FILE" || { echo "$FILE has no card numbered like CARD-1."; exit 1; }
    env:
      FILE: ${{ inputs.folder }}/cards.md
    on:
      fail: cards

  - id: read
    phase: Design
    agent: planner
    prompt: |
      Do not plan anything this time. Copy every card in ${{ inputs.folder }}/cards.md into your answer, in order. Add no
      requirement or file that a card does not name.
    output:
      cards:
        - fields:
            id: { type: string, pattern: '^CARD-\d+$' }
            text: { type: string, description: "What to build, and what proves it." }
            requirements: { type: [string], description: Such as REQ-1. }
            files:
              { type: [string], description: "Paths or globs, from the project root. Write a folder as FOLDER/**." }
    expect:
      - that: (steps.listed.stdout.match(/CARD-\d+/g) ?? []).every((id) => output.cards.some((card) => card.id == id))
        message: A card that the file names is missing from your answer. Copy every one.
      - that: output.cards.every((card) => card.requirements.every((id) => steps.listed.stdout.split('\n').includes(id)))
        message: Your answer has a requirement that the file does not name. Give each card only those that it claims.

  - id: covered
    phase: Design
    gate:
      checks:
        - id: requirements
          assert: >-
            steps.numbered.stdout.trim().split('\n').every((id) =>
            steps.read.output.cards.some((card) => card.requirements.includes(id)))
          message: |
            No card claims ${{ steps.numbered.stdout.trim().split('\n').filter((id, i, all) => all.indexOf(id) == i && !steps.read.output.cards.some((card) => card.requirements.includes(id))).join(', ') }}.
        - id: files
          assert: steps.read.output.cards.every((card) => card.files.length > 0)
          message: Every card must name the files that it may touch.
    on:
      fail: cards

  # Inside an item, "the change" is only what that item changed, so each card answers for its own files.
  - id: build
    phase: Build
    each: steps.read.output.cards
    as: card
    steps:
      - id: card
        flow: card
        with:
          mode: ${{ inputs.mode }}
          id: ${{ card.id }}
          files: ${{ card.files }}
          card: |
            ${{ card.text }}

            It delivers ${{ card.requirements.join(', ') || 'no requirement of its own' }}. The requirements, decisions and contract are in ${{ inputs.folder }}/.

  - id: retrospective
    phase: Reflect
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/retrospective.md
      sections: [Delivered, Surprises, Next time]
      brief: |
        Compare what was built with the scope and its grades, using the evidence in ${{ run.dir }}. Say what proved
        harder or easier than expected, and what to do differently.
result: "Built ${{ steps.read.output.cards.map((card) => card.id).join(', ') }}. The documents are in ${{ inputs.folder }}/."
