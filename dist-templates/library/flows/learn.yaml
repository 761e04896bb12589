description: Finds failures that came up in several past runs, adds them to the lessons, and proposes a rule for the worst.
state:
  recurring:
    type: [{ fields: { name: string, runs: [string], lesson: string, rule: string } }]
    default: []
steps:
  - id: past
    idempotent: true
    run: node "$OPC_CLI" audit --findings --json
    output:
      findings: [{ fields: { run: string, check: string, problem: string } }]

  - id: too-few
    if: steps.past.output.findings.every((it, i, all) => it.run == all[0]?.run)
    goto: end

  - id: known
    idempotent: true
    run: test ! -f "$LESSONS" || grep '^- \[' < "$LESSONS" || true
    env: &lessons
      LESSONS: ${{ vars.lessons }}

  - id: group
    agent: engineer
    prompt: |
      This is no review of a change. Below is what checks and reviewers found in past runs here. Group the findings that
      are the same failure, and leave out those that stand alone. Read the code to find each cause. None is a good answer.

      ${{ steps.past.output.findings.map((it, i) => `${i + 1}. (${it.run}, ${it.check}) ${it.problem}`).join('\n') }}

      ${{ steps.known.stdout && 'These are known. Where one has come up again, keep its name:' }}
      ${{ steps.known.stdout }}
    output:
      failures:
        max: 10
        type:
          - fields:
              name: { type: string, pattern: "^[a-z0-9-]+$" }
              findings: { type: [integer], min: 2, description: The numbers of its findings. }
              trigger: { type: string, min: 1, description: The kind of work in which it happens. }
              cause: { type: string, min: 1 }
              fix: { type: string, min: 1 }
              example: { type: string, min: 1, description: A file or a command that shows it. }
              rule: { type: string, min: 1, description: "What would rule it out, best as a lint rule or a test." }

  # Code counts the runs. A failure is news only if its line does not yet name the latest of them.
  - id: count
    set:
      recurring: >-
        ${{ steps.group.output.failures.map((it) => ({ name: it.name, rule: it.rule,
        runs: steps.past.output.findings.filter((found, i) => it.findings.includes(i + 1)).map((found) => found.run).filter((id, i, all) => all.indexOf(id) == i),
        lesson: `When: ${it.trigger} Cause: ${it.cause} Fix: ${it.fix} Example: ${it.example}`.replace(/\s+/g, ' ') }))
        .filter((it) => it.runs.length >= 2 && !steps.known.stdout.split('\n').some((line) =>
        line.startsWith(`- [${it.name}]`) && line.includes(`(Last seen: ${it.runs.at(-1) ?? ''})`))) }}

  - id: nothing-new
    if: state.recurring.length == 0
    goto: end

  # Later runs will trust these lines, so they are written only if another role cannot refute them.
  - id: confirm
    agent: validator
    prompt: |
      The claim is that each of these lessons is true of this project:
      ${{ state.recurring.map((it) => `- [${it.name}] ${it.lesson}`).join('\n') }}
    output:
      true_ones: { type: [string], description: The names of those that you checked and could not refute. }

  - id: confirmed
    set:
      recurring: ${{ state.recurring.filter((it) => steps.confirm.output.true_ones.includes(it.name)) }}

  # A new line takes the place of the old one of its name.
  - id: remember
    if: state.recurring.length > 0
    idempotent: true
    run: |
      mkdir -p "$(dirname "$LESSONS")" && touch "$LESSONS"
      new="$OPC_ARTIFACTS/new-lessons.md"
      cat > "$new"
      awk 'NR == FNR { named[$2]; next } !($1 == "-" && $2 in named)' "$new" - < "$LESSONS" > "$new.kept"
      cat "$new.kept" "$new" > "$LESSONS"
    env: *lessons
    stdin: |
      ${{ state.recurring.map((it) => `- [${it.name}] ${it.lesson} (Last seen: ${it.runs.at(-1) ?? ''})`).join('\n') }}
result: >-
  ${{ state.recurring.map((it) => `${it.name} came up in ${it.runs.length} runs` +
  (steps.known?.stdout.includes(`- [${it.name}]`) ? ', and again since its lesson was written.' : `, and is now in ${vars.lessons}.`) +
  (it.runs.length >= 3 ? ` Proposed rule: ${it.rule}` : '')).join('\n') || 'No new failure has come up in two runs.' }}
