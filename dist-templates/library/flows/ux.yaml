description: Measures the running product in a browser, has three kinds of user try it, and fixes what code grades as a fault. Needs `vars.serve`.
inputs:
  task: { type: string, description: What a user comes to do. }
  tier: { enum: [functional, polished, delightful], default: polished, description: How finished it must be. }
  pages: { type: [{ type: string, pattern: '^/\S*$' }], min: 1, default: [/], description: The paths to start from. }
  rival: { type: string, default: "", description: The product that a user would leave for. }
  checklist: { type: boolean, default: false, description: Whether the design checklist applies too. }
limits: { time: 4h }
services:
  app:
    run: ${{ vars.serve }}
state:
  # The grade of each red flag, for functional, polished and delightful.
  table:
    type: [{ fields: { flag: string, grades: [string] } }]
    default:
      - { flag: broken-link, grades: [critical, critical, critical] }
      - { flag: data-loss-on-error, grades: [critical, critical, critical] }
      - { flag: stack-trace-visible, grades: [warning, critical, critical] }
      - { flag: lorem-ipsum, grades: [warning, critical, critical] }
      - { flag: first-value-over-5min, grades: [warning, critical, critical] }
      - { flag: no-empty-state, grades: [suggestion, warning, critical] }
      - { flag: no-loading-feedback, grades: [suggestion, warning, critical] }
      - { flag: no-error-recovery, grades: [suggestion, warning, critical] }
      - { flag: auth-before-value, grades: [suggestion, warning, critical] }
      - { flag: default-favicon, grades: [none, warning, critical] }
      - { flag: other, grades: [suggestion, suggestion, suggestion] }
  overrides: { type: [string], default: [] }
  round: { type: integer, default: 0 }
  # Each flag of this round once, and the names of those of the round before.
  flags: { type: [{ fields: { flag: string, grade: string, early: boolean, seen: string } }], default: [] }
  before: { type: [string], default: [] }
  fit: { type: string, default: "" }
  friction: { type: string, default: "" }
steps:
  - id: settings
    set: { overrides: "${{ vars.ux_grades }}" }
  - id: grades
    assert: >-
      state.overrides.every((it) => state.table.some((row) =>
        ['critical', 'warning', 'suggestion', 'none'].some((grade) => it == `${row.flag}=${grade}`)))
    message: >-
      Each of vars.ux_grades must be FLAG=GRADE. The grades are critical, warning, suggestion and none, and the flags are
      ${{ state.table.map((row) => row.flag).join(', ') }}.
    on:
      pass: visual
      fail: abort

  # This runs only when a step below sends the work back.
  - id: mend
    phase: Fix
    flow: build
    with:
      task: "Put right what was found when the product was used. Its users come to do this: ${{ inputs.task }}"
      tier: ${{ inputs.tier }}
      context: ${{ state.friction }}

  - id: visual
    phase: Measure
    flow: visual
    uses: [app]
    with:
      pages: ${{ inputs.pages.map((path) => services.app.url + path) }}
      follow: 5
      checklist: ${{ inputs.checklist }}
    on:
      fail: mend

  - id: observers
    phase: Observe
    each: [new-user, active-user, churned-user]
    as: observer
    concurrency: 3
    uses: [app]
    steps:
      - id: use
        agent: ${{ observer }}
        tags: [test]
        prompt: |
          Use the running product as ${{ { functional: 'a developer', polished: 'a professional', delightful: 'a discerning consumer' }[inputs.tier] }} would, in four stages: the opening 30 seconds, the core task, a path on
          which something goes wrong, and the exit. Do not read its source. Name the red flags that you meet, and leave
          the grading to opc. If you cannot use the product, say that you are blocked.

          The core task: ${{ inputs.task }}
          ${{ observer == 'churned-user' && inputs.rival != '' ? `The rival that you left for: ${inputs.rival}` : '' }}

          This command opens a page in a fresh browser, does each --do in turn, and prints what is then on the page.
          Where `opc` is not found, write `node .opc/dist/opc.mjs` for it.

              opc page ${{ services.app.url }}${{ inputs.pages[0] ?? '' }} --widths 1024 --do "type LABEL=TEXT" --do "click LABEL" --do "press Tab"

          Save what you did and what came back in ${{ run.dir }}/${{ observer }}/, where `--screenshots` can put pictures too.
          These show the pages as they first appear:
          ${{ steps.visual.output.screenshots.filter((file) => file.search(/-(320|1440)\.png$/) >= 0).join('\n') }}

          ${{ state.flags.length == 0 ? '' : `The last round found these. Name each again if it is still there: ${state.flags.map((it) => it.flag).join(', ')}` }}
        output:
          flags:
            - fields:
                flag:
                  enum:
                    [
                      broken-link,
                      data-loss-on-error,
                      stack-trace-visible,
                      lorem-ipsum,
                      first-value-over-5min,
                      no-empty-state,
                      no-loading-feedback,
                      no-error-recovery,
                      auth-before-value,
                      default-favicon,
                      other,
                    ]
                stage: &stage { enum: [opening, core-task, unhappy-path, exit] }
                seen: { type: string, min: 1, description: "Where, and what you saw." }
          trust:
            description: The signs of care that you saw.
            type:
              - enum:
                  [
                    changelog,
                    helpful-errors,
                    favicon,
                    meta-tags,
                    keyboard-use,
                    responsive-layout,
                    dark-mode,
                    loading-states,
                    empty-states,
                    recovery-states,
                  ]
          friction:
            - fields:
                stage: *stage
                location: { type: string, min: 1, description: The page and the region. }
                problem: { type: string, min: 1 }
          fit:
            enum: [free-only, below, at, above]
            description: Whether you would use it only if it were free, or how it compares with what such a person expects.
          reasoning: { type: string, min: 40, description: "Why, in the first person." }
      # No flags and no record means that nobody looked.
      - id: record
        scan: artifacts
        with: { files: ["${{ observer }}/**"] }
        on:
          fail: { goto: use, max: 1 }
    result: ${{ steps.use.output }}

  - id: tally
    phase: Grade
    set:
      round: ${{ state.round + 1 }}
      before: ${{ state.flags.map((it) => it.flag) }}
      flags: >-
        ${{ state.table
          .map((row) => ({ row, met: steps.observers.output.flatMap((it) => it.flags).filter((it) => it.flag == row.flag) }))
          .filter((it) => it.met.length > 0)
          .map((it) => ({
            flag: it.row.flag,
            grade: state.overrides.find((own) => own.startsWith(`${it.row.flag}=`))?.split('=')[1] ??
              it.row.grades[['functional', 'polished', 'delightful'].indexOf(inputs.tier)] ?? 'critical',
            early: it.met.some((one) => one.stage == 'opening' || one.stage == 'core-task'),
            seen: it.met.map((one) => `(${one.stage}) ${one.seen}`).join(' '),
          }))
          .filter((it) => it.grade != 'none') }}
      # Of three answers, the middle one is also the commonest.
      fit: >-
        ${{ ['free-only', 'below', 'at', 'above']
          .flatMap((fit) => steps.observers.output.filter((it) => it.fit == fit).map((it) => it.fit))[1] ?? 'below' }}
      friction: |
        Where users met friction:
        ${{ ['opening', 'core-task', 'unhappy-path', 'exit'].flatMap((stage) => steps.observers.output.flatMap((it) => it.friction)
          .filter((it) => it.stage == stage).map((it) => `- ${stage}, ${it.location}: ${it.problem}`)).join('\n') || 'Nowhere.' }}

  # The tiers allow 3, 2 and 1 warnings. The third failure has no route left, so a person decides.
  - id: grade
    gate:
      - id: flags
        findings: >-
          state.flags.map((it) =>
            it.grade == 'critical'
              ? { severity: 'critical', problem: `${it.flag}: ${it.seen}`, fix: it.early ? 'Rework this part of the journey.' : 'Make a targeted fix.' }
            : it.grade == 'warning' && state.round > 1 && !state.before.includes(it.flag)
              ? { severity: 'critical', problem: `${it.flag} is new since the last round: ${it.seen}`, fix: 'Make a targeted fix.' }
            : it.grade == 'warning' && state.flags.filter((other) => other.grade == 'warning').length > { functional: 3, polished: 2, delightful: 1 }[inputs.tier]
              ? { severity: 'warning', problem: `${it.flag}: ${it.seen}`, fix: 'Polish it.' }
              : { severity: 'suggestion', problem: `${it.flag}: ${it.seen}` })
      - id: fit
        if: state.round == 1
        assert: state.fit == 'at' || state.fit == 'above'
        severity: warning
        message: Users find it short of ${{ inputs.tier }}. ${{ steps.observers.output.map((it) => it.reasoning).join(' ') }}
    on:
      fail: { goto: mend, max: 2 }
result:
  rounds: ${{ state.round }}
  fit: ${{ state.fit }}
  flags: ${{ state.flags.map((it) => `${it.flag} (${it.grade})`) }}
  gone: ${{ state.before.filter((flag) => !state.flags.some((it) => it.flag == flag)) }}
  trust: ${{ steps.observers.output.flatMap((it) => it.trust).filter((it, index, all) => all.indexOf(it) == index) }}
  screenshots: ${{ run.dir }}/screenshots
