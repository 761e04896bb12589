description: Takes an idea through research, scope, requirements, decisions, contract and cards, then builds each card.
inputs:
  task: { type: string, description: The idea. }
  mode: { enum: [work, teach], default: work, description: "Who writes and builds: an agent (work) or you (teach)." }
  folder:
    type: string
    default: docs/delivery
    pattern: "^[^/](.*[^/])?$"
    description: Where the documents go, from the project root, with no slash at either end.
  kind:
    enum: [web, cli, library, skill, other]
    default: other
    description: What is being built, which decides what counts as evidence.
  resume:
    { type: boolean, default: false, description: Whether to keep the documents and build the cards not yet done. }
limits: { agents: 400, time: 12h }
steps:
  # Each rule is a line such as: - INV-1: We store no card numbers. `/card_number/`
  - id: invariants
    phase: Define
    idempotent: true
    run: test ! -f "$FILE" || grep 'INV-[0-9]' < "$FILE" || true
    env:
      FILE: ${{ inputs.folder }}/invariants.md

  - id: resume
    if: inputs.resume
    goto: numbered

  - id: has-code
    idempotent: true
    run: "{ git ls-files 2> /dev/null || true; } | grep -Ev '^\\.|\\.(md|txt)$|^LICEN[CS]E' | head -n 1"

  - id: assess
    if: steps['has-code'].stdout != ''
    flow: assess
    with:
      task: ${{ inputs.task }}
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/assessment.md

  - id: interview
    if: inputs.mode == 'work'
    flow: interview
    with:
      task: ${{ inputs.task }}

  - id: research
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/research.md
      sections: [Problem, Users, What exists, Open questions]
      brief: |
        Establish who has the problem, how they cope today, and what this project and others already offer. Give a
        source for each fact. The idea: ${{ inputs.task }}

        ${{ steps.interview?.output.brief ?? '' }}

  - id: scope
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/scope.md
      sections: [In scope, Out of scope, Success metric, Risks]
      brief: |
        Choose the smallest set of features that solves the problem in the research. Grade each as easy, medium or hard,
        with the reason. Say what is left out, and why. Give the measure of success as a number.

  # This check, `consistent` and `drift` only advise.
  - id: scope-invariants
    if: &has-patterns steps.invariants.stdout.includes('`/')
    scan: search
    severity: suggestion
    with:
      in: ${{ inputs.folder }}/scope.md
      rules: &patterns >-
        ${{ steps.invariants.stdout.split('\n').flatMap((line) => (line.match(/(?<=`\/).+(?=\/`)/) ?? [])
        .map((pattern) => ({ pattern, message: `This may break ${line.replace(/^\W+|`\/.*/g, '')}` }))) }}

  - id: sign-off
    if: inputs.mode == 'work'
    ask: |
      Everything that follows is built on ${{ inputs.folder }}/scope.md. Is that the right scope?
      ${{ steps['scope-invariants']?.findings.map((it) => `- ${it.problem}`).join('\n') ?? '' }}
    on:
      # A rejection's note goes back to the author as a finding.
      fail: scope

  - id: requirements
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
    run: grep -o 'REQ-[0-9][0-9]*' < "$FILE" || { echo "$FILE has no requirement numbered like REQ-1."; exit 1; }
    env:
      FILE: ${{ inputs.folder }}/requirements.md
    on:
      fail: requirements

  - id: designed
    if: inputs.resume
    goto: listed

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
    flow: stage
    with:
      mode: ${{ inputs.mode }}
      file: ${{ inputs.folder }}/contract.md
      sections: [Interfaces, Data, Errors]
      brief: |
        Fix the names, shapes and errors of every interface between the parts, with an example of each, so exactly that
        two people could build the two sides apart. Name the REQ numbers that each serves.

  - id: cards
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
    run: grep -oE '(CARD|REQ)-[0-9]+' < "$FILE" || { echo "$FILE has no card numbered like CARD-1."; exit 1; }
    env:
      FILE: ${{ inputs.folder }}/cards.md
    on:
      fail: cards

  - id: read
    agent: transcriber
    prompt: |
      Copy every card in ${{ inputs.folder }}/cards.md into your answer, in order. Add no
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

  - id: gaps
    idempotent: true
    run: |
      for id in $(grep -o 'REQ-[0-9][0-9]*' requirements.md | sort -u); do
        grep -qw "$id" contract.md || echo "No interface in contract.md serves $id."
      done
      awk '/^#/ { inside = tolower($0) ~ /success metric/; next } inside && /[0-9]/ { found = 1 }
        END { if (!found) print "The success metric in scope.md is not a number." }' scope.md
    cwd: ${{ inputs.folder }}

  - id: consistent
    severity: suggestion
    gate:
      checks:
        - id: gaps
          findings: >-
            steps.gaps.stdout.split('\n').filter((line) => line != '').map((problem) => ({ severity: 'warning', problem }))
        - id: invariants
          if: *has-patterns
          scan: search
          with:
            in: ${{ inputs.folder }}
            files: [requirements.md, contract.md]
            rules: *patterns
        - id: documents
          review: critic
          prompt: |
            Review ${{ inputs.folder }}/cards.md against the scope, requirements and contract beside it. Look for a
            requirement that a card claims but would not deliver, documents that conflict, a term whose meaning shifts,
            and anything that breaks one of these invariants: ${{ steps.invariants.stdout || '(There are none.)' }}

  # Each card's status lasts in a file of its own. This prints the cards that are done. New documents void them all.
  - id: status
    phase: Build
    idempotent: true
    run: |
      mkdir -p status
      for file in status/CARD-*.txt; do
        if [ "$RESUME" = false ] && [ -f "$file" ]; then
          rest=$(sed 1d "$file")
          printf 'Status: todo\n%s\n' "$rest" > "$file"
        fi
      done
      for id in $CARDS; do
        test -f "status/$id.txt" || echo "Status: todo" > "status/$id.txt"
        case "$(head -n 1 "status/$id.txt")" in "Status: done"*) echo "$id" ;; esac
      done
    cwd: ${{ inputs.folder }}
    env:
      RESUME: ${{ inputs.resume }}
      CARDS: ${{ steps.read.output.cards.map((card) => card.id).join(' ') }}

  # Inside an item, "the change" is only what that item changed, so each card answers for its own files.
  - id: build
    each: steps.read.output.cards
    as: card
    steps:
      - id: already-done
        if: steps.status.stdout.split('\n').includes(card.id)
        goto: end

      - id: begin
        idempotent: true
        run: 'echo "Status: todo (in flight in run $RUN)" > "$FILE"'
        env:
          FILE: &status ${{ inputs.folder }}/status/${{ card.id }}.txt
          RUN: ${{ run.id }}

      - id: card
        flow: card
        with:
          mode: ${{ inputs.mode }}
          id: ${{ card.id }}
          files: ${{ card.files }}
          card: |
            ${{ card.text }}

            It delivers ${{ card.requirements.join(', ') || 'no requirement of its own' }}. The requirements, decisions and contract are in ${{ inputs.folder }}/.
            ${{ ({ web: 'The evidence is the running app, used through its address.', cli: 'The evidence is the installed command, run with its exit code shown.', library: 'The evidence is a program outside the library that imports and uses it.', skill: 'The evidence is the installed skill, carrying out a real request.', other: '' })[inputs.kind] }}
            ${{ steps.read.output.cards.slice(0, index).slice(-1).map((last) => `The card before it, ${last.id}, covered ${last.files.join(', ')}.`).join('') }}
            ${{ deferred.slice(-5).map((it) => `Noted on an earlier card, and no part of this one: ${it.problem}`).join('\n') }}
            ${{ steps.invariants.stdout }}

      - id: record
        idempotent: true
        run: |
          echo "Status: $STATUS" > "$FILE"
          if [ -d "$EVIDENCE" ]; then
            find "$EVIDENCE" -type f | sort | while IFS= read -r file; do
              printf '\n== %s\n' "${file#"$EVIDENCE"/}"
              if grep -Iq . "$file"; then tail -c 4000 "$file"; fi
            done >> "$FILE"
          fi
        env:
          FILE: *status
          STATUS: "${{ steps.card.output.proved ? 'done' : 'todo (held by debt)' }}"
          EVIDENCE: ${{ run.dir }}/${{ card.id }}

      # The evidence is now in a file of the project.
      - id: no-secrets
        scan: secrets
    result: "${{ steps.card?.output.proved == false ? `${card.id} (held by debt)` : card.id }}"

  - id: drift
    phase: Reflect
    scan: drift
    severity: suggestion

  - id: debt
    scan: debt
    with: { all: true }
    severity: suggestion

  # Only a person can say what the work taught them.
  - id: retrospective
    flow: stage
    with:
      mode: teach
      file: ${{ inputs.folder }}/retrospective.md
      sections: [Delivered, Surprises, Next time]
      brief: |
        Compare what was built with the scope and its grades, using the evidence in ${{ inputs.folder }}/status/. Say what
        proved harder or easier than expected, and what to do differently.
        ${{ steps.debt.findings.map((it) => `- ${it.problem} Is its condition met? ${it.fix ?? ''}`).join('\n') }}

  # What stands under "Next time" joins the lessons, which later stages and builders are shown.
  - id: remember
    idempotent: true
    run: |
      test -f "$FILE" || exit 0
      mkdir -p "$(dirname "$LESSONS")" && touch "$LESSONS"
      tr -d '\r' < "$FILE" | awk '/^#/ { inside = tolower($0) ~ /next time/; next } inside && NF' | while IFS= read -r line; do
        grep -qxF -e "$line" "$LESSONS" || { test -z "$(tail -c 1 "$LESSONS")" || echo; printf '%s\n' "$line"; } >> "$LESSONS"
      done
    env:
      FILE: ${{ inputs.folder }}/retrospective.md
      LESSONS: ${{ vars.lessons }}
result: "Built ${{ steps.build.output.join(', ') }}. The documents are in ${{ inputs.folder }}/."
