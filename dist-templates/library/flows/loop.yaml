description: Splits a large request into units, and takes each through `build-verify` to a commit. Sets aside what is stuck.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
  commit: { type: boolean, default: true, description: Whether each unit is committed. }
  guarded:
    type: boolean
    default: false
    description: Whether each commit first needs the security scans, and a person for any file of `vars.off_limits`.
state:
  # The numbers of the scope items that the next split must cover.
  open: { type: [integer], default: [] }
  built:
    type: [{ fields: { task: string, checkpoint: string, decisions: [string] } }]
    default: []
  stuck:
    type: [{ fields: { number: integer, task: string, covers: [integer], why: string } }]
    default: []
  backlog: { type: [finding], default: [] }
limits: { agents: 500, time: 24h }
# A fix loop that stalls, or an agent that is blocked, goes to this role before its unit is set aside.
strategist: strategist
steps:
  # It finds out now, and not after the first unit, whether a commit can be made. What it prints goes to the planners.
  - id: preflight
    phase: Plan
    message: The project is not ready for this flow.
    idempotent: true
    run: |
      stop() { echo "$1 Or run this with -i commit=false."; exit 1; }
      if [ "$COMMIT" = true ]; then
        git rev-parse --git-dir > /dev/null 2>&1 || stop "Each unit is committed, so this needs a git repository."
        git var GIT_COMMITTER_IDENT > /dev/null 2>&1 || stop "Each unit is committed, so set git's user.name and user.email."
        git symbolic-ref --quiet HEAD > /dev/null || stop "Each unit is committed, so switch to a branch."
        edits=$(git status --short --untracked-files=no -- :/ ':!.opc/dist')
        test -z "$edits" || { echo "$edits"; stop "Commit or stash these edits, so that no unit's commit takes them in."; }
        git ls-files --others --exclude-standard > "$OPC_ARTIFACTS/stray.txt"
      fi
      hooks=$(git rev-parse --git-path hooks 2> /dev/null || true)
      for file in "$hooks/pre-commit" "$hooks/commit-msg" .husky lefthook.yml .pre-commit-config.yaml \
        .github/workflows/* .gitlab-ci.yml playwright.config.* cypress.config.* CHANGELOG*; do
        if [ -e "$file" ]; then echo "The project has $file"; fi
      done
    env:
      COMMIT: ${{ inputs.commit }}
    on:
      fail: abort

  # One role lists the scope and another splits it, so that nothing is left off the list for being hard to plan.
  - id: survey
    agent: pm
    tags: [recall]
    prompt: |
      Survey the code that the task below touches. Then list its scope: every separate thing that it asks for, in its
      own words where you can. Add the docs, changelog entry and version bump that this project's habits call for. What
      you leave off this list will not be built.

      Task: ${{ inputs.task }}

      ${{ steps.preflight.stdout }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      notes: { type: string, description: "What exists already, where it is, and what its tests, hooks and CI run." }
      scope: { type: [string], min: 1 }

  - id: to-do
    set:
      open: >-
        ${{ steps.survey.output.scope.map((item, i) => i + 1).filter((number) =>
        state.stuck.length == 0 || state.stuck.some((unit) => unit.covers.includes(number))) }}

  - id: split
    agent: planner
    prompt: |
      Split these scope items into units, in the order in which to build them. Each is built, reviewed and tested alone,
      so each must leave something that works. Use as few as will keep each small enough to review in one sitting.

      ${{ state.open.map((number) => `${number}. ${steps.survey.output.scope[number - 1] ?? ''}`).join('\n') }}

      They are part of this task: ${{ inputs.task }}

      About the code: ${{ steps.survey.output.notes }}

      ${{ state.stuck.map((unit) => `This unit was set aside and its edits undone, so split it smaller or go another way: ${unit.task}\nThe reason: ${unit.why}`).join('\n\n') }}

      ${{ inputs.guidance }}
    output:
      units:
        min: 1
        max: 20
        type:
          - fields:
              task: { type: string, min: 1, description: "What to build, complete enough to stand alone." }
              verify: { type: string, min: 1, description: What to run to see that it works. }
              review: { type: string, min: 1, description: What its reviewers should look at most closely. }
              covers: { type: [integer], min: 1, description: The numbers of the scope items that it delivers. }
              needs: { type: [integer], default: [], description: "The earlier units that it builds on, from 1." }
    expect:
      - that: state.open.every((number) => output.units.some((unit) => unit.covers.includes(number)))
        message: |
          No unit covers these scope items:
          ${{ state.open.filter((number) => !output.units.some((unit) => unit.covers.includes(number))).map((number) => steps.survey.output.scope[number - 1]).join('\n') }}
      - that: >-
          output.units.every((unit, i) => unit.needs.every((number) => number >= 1 && number <= i) &&
          unit.covers.every((number) => state.open.includes(number)))
        message: A unit can need only the units before it in this answer, and cover only the scope items listed.

  - id: afresh
    set:
      stuck: []

  # Inside an item, "the change" is only what that item changed.
  - id: units
    phase: Build
    each: steps.split.output.units
    as: unit
    max: 20
    steps:
      - id: waits
        if: state.stuck.some((other) => unit.needs.includes(other.number))
        goto: set-aside

      - id: unit
        flow: build-verify
        with:
          task: |
            ${{ unit.task }}

            This is unit ${{ index + 1 }} of ${{ steps.split.output.units.length }}. The rest of the request belongs to other units: do not build it, or report it as missing.

            To verify it: ${{ unit.verify }}
            To review it: ${{ unit.review }}
          tier: ${{ inputs.tier }}
          guidance: ${{ inputs.guidance }}
          context: |
            About the code: ${{ steps.survey.output.notes }}

            ${{ state.built.slice(-1).map((last) => `Where the last unit left off: ${last.checkpoint}`).join('') }}
            ${{ state.built.slice(-3).flatMap((last) => last.decisions).map((it) => `Already decided: ${it}`).join('\n') }}

            ${{ inputs.context }}
        # A unit that is stuck leaves nothing in the files. Its work is kept as a patch.
        isolate: restore
        on:
          halt: set-aside

      - id: hand-over
        agent: reporter
        prompt: |
          This unit has been built and has passed its checks: ${{ unit.task }}

          Read its files: ${{ change.files.slice(0, 50).join(', ') }}

          Your summary goes to whoever builds the next unit. Say what now works, and where it is.
        output:
          decisions: { type: [string], description: Technical choices in it that later units must keep to. }
          message: { type: string, min: 1, description: "Its commit message, in the style of `git log`." }

      - id: commit
        if: inputs.commit
        flow: commit
        with:
          message: ${{ steps['hand-over'].output.message }}
          guarded: ${{ inputs.guarded }}

      - id: done
        set:
          built: >-
            ${{ [...state.built, { task: steps.commit?.output || unit.task, checkpoint: steps['hand-over'].summary,
            decisions: steps['hand-over'].output.decisions }] }}
        on:
          pass: erosion

      - id: set-aside
        set:
          stuck: >-
            ${{ [...state.stuck, { number: index + 1, task: unit.task, covers: unit.covers,
            why: steps.unit?.findings.filter((it, i, all) => i == 0 || !all[0]?.problem.includes(it.problem)).slice(0, 5)
            .map((it) => it.problem.slice(0, 1000).replace(/\s+/g, ' ')).join(' ') ?? 'It needs a unit that was set aside.' }] }}
        on:
          pass: end

      - id: erosion
        if: state.built.length % 5 == 0 && vars.duplication + vars.complexity + vars.dead_code + vars.structure != ''
        steps:
          - id: quality
            gate: quality
            fix: implementer
          # Tools see one measure each, and a unit's reviewers see one unit.
          - id: review
            if: state.built.length % 10 == 0
            since: run
            review: engineer
            prompt: |
              This work was built in units, and each has been reviewed. Look only for what they have worn away together:
              code that repeats, parts that have grown too large, layers that blur, and code that nothing uses any more.
              More units may follow, so nothing is missing yet.
            severity: warning
            warnings: defer
          - id: commit
            if: inputs.commit
            flow: commit
            with: { message: Meet the quality checks, guarded: "${{ inputs.guarded }}" }

  # What was set aside is split again, and gets one more turn.
  - id: again
    if: state.stuck.length > 0
    goto: to-do
    max: 1
    exhausted: next

  # A failure here has no route, so the run waits for a person.
  - id: delivered
    assert: state.stuck.length == 0
    message: |
      These units could not be built, and their edits are undone. Once the cause is gone, run `opc decide goto to-do`.
      ${{ state.stuck.map((unit) => `- ${unit.task}\n  ${unit.why}`).join('\n') }}

  # Units that pass one by one can still fail to add up.
  - id: whole
    phase: Accept
    tags: [review]
    gate:
      checks:
        - id: verify
          gate: verify
        - id: quality
          if: vars.duplication + vars.complexity + vars.dead_code + vars.structure != ''
          gate: quality
        # Only the reviewers' warnings are put off. Those of `verify`, such as a lost assertion, must be fixed.
        - id: scope
          gate:
            warnings: defer
            checks:
              - id: reviewers
                review: [auditor, skeptic-owner]
                prompt: |
                  The work was built in units, and each has been reviewed. Check only that they add up: that they work
                  together, and that they deliver all of this task. A part that is missing is a critical finding, even
                  if the list of scope items left it out.

                  Task: ${{ inputs.task }}

                  Scope items:
                  ${{ steps.survey.output.scope.map((item, i) => `${i + 1}. ${item}`).join('\n') }}
    fix: implementer

  - id: commit
    if: inputs.commit
    flow: commit
    with: { message: Fix what the review of all units found, guarded: "${{ inputs.guarded }}" }

  # `deferred` shrinks with each fix, so the themes number a copy of it.
  - id: backlog
    phase: Drain
    set:
      backlog: ${{ deferred }}

  - id: themes
    if: state.backlog.length > 0
    agent: planner
    prompt: |
      These warnings were put off while the work was built. Group them into themes that can each be fixed in one go, the
      most harmful first.

      ${{ state.backlog.map((it, i) => `${i + 1}. ${it.problem} ${it.location ?? ''}`).join('\n') }}
    output:
      themes:
        max: 3
        type:
          - fields:
              message: { type: string, min: 1, description: "The fix's commit message, in the style of `git log`." }
              warnings: { type: [integer], min: 1 }
    expect:
      - that: >-
          output.themes.flatMap((theme) => theme.warnings).toSorted((a, b) => a - b).join() ==
          state.backlog.map((it, i) => i + 1).join()
        message: Put each warning in exactly one theme.

  - id: drain
    each: steps.themes?.output.themes ?? []
    as: theme
    max: 3
    steps:
      - id: mend
        tags: [review]
        gate:
          checks:
            - id: verify
              gate: verify
            - id: fixed
              review: validator
              prompt: |
                The claim: each of the earlier findings is now resolved. Check them one by one, and report any that
                still holds. Report something new only if these fixes caused it.
        fix:
          agent: implementer
          prompt: The work is finished, but for these warnings. Keep what it does as it is.
          first: ${{ state.backlog.filter((it, i) => theme.warnings.includes(i + 1)) }}
          max: 1
        # A fix that does not pass is undone, and its warnings stay in `deferred`.
        isolate: restore
        on: { fail: end, blocked: end }

      - id: commit
        if: inputs.commit
        flow: commit
        with: { message: "${{ theme.message }}", guarded: "${{ inputs.guarded }}" }
result: |
  Delivered:
  ${{ steps.survey.output.scope.filter((item, i) => !state.stuck.some((unit) => unit.covers.includes(i + 1))).map((item) => `- ${item}`).join('\n') }}

  Units:
  ${{ state.built.map((unit) => `- ${unit.task}`).join('\n') }}

  Left over:
  ${{ [...state.stuck.map((unit) => `- ${unit.task} (critical; not built: ${unit.why})`), ...deferred.map((it) => `- ${it.problem} (${it.severity}; its fix did not pass, and was undone)`)].join('\n') || 'Nothing.' }}
