description: Moves a measured number to a target, one change at a time, and undoes each that fails. Needs `vars.measure` and `vars.test`.
inputs:
  task: { type: string, description: What the number measures and what may change. }
  target: { type: number, description: The number to reach. }
  better: { enum: [lower, higher], default: lower, description: Which way is better. }
  attempts: { type: integer, min: 1, max: 50, default: 30, description: The most changes to try. }
  protect: { type: [string], default: [], description: "Globs of files that may not change, such as the benchmark." }
# `state` is what a flow remembers from one round to the next.
state:
  best: { type: number, default: 0 }
  idea: { type: string, default: "" }
  log: { type: [string], default: [] }
  discards: { type: integer, default: 0, description: "In a row, under the current strategy." }
  strategies: { type: [string], default: [] }
limits: { agents: 150, time: 8h }
steps:
  # The tests are what keeps a better number from being bought with a broken program.
  - id: guard
    phase: Baseline
    run: ${{ vars.test }}
    timeout: ${{ vars.verify_timeout }}
    reuse: true
    on:
      fail: abort

  - id: baseline
    phase: Baseline
    flow: measure
    on:
      fail: abort

  - id: start
    set:
      best: ${{ steps.baseline.output }}

  # The loop begins here, and this is its only way to end as done.
  - id: reached
    if: "inputs.better == 'lower' ? state.best <= inputs.target : state.best >= inputs.target"
    goto: end

  - id: worth-trying
    assert: state.log.length < inputs.attempts && (state.discards < 5 || state.strategies.length < 3)
    message: |
      The target of ${{ inputs.target }} was not reached. The number went from ${{ steps.baseline.output }} to ${{ state.best }}, and the changes that
      helped are still in the files.
      ${{ state.log.join('\n') }}
    on:
      fail: abort

  - id: rethink
    phase: Optimize
    if: state.discards >= 5
    steps:
      - id: advise
        agent: strategist
        prompt: |
          Five changes in a row have been discarded. The command `${{ vars.measure }}` prints ${{ state.best }}, and the target is
          ${{ inputs.target }} or ${{ inputs.better }}. Find out what the number really depends on, and give a different strategy.

          Task: ${{ inputs.task }}

          Strategies so far: ${{ state.strategies.join('; ') || 'none' }}
          ${{ state.log.join('\n') }}
        output:
          strategy: { type: string, min: 1 }
      - id: adopt
        set:
          strategies: ${{ [...state.strategies, steps.advise.output.strategy] }}
          discards: 0

  # `isolate: restore` puts the files back unless every step of this group passes.
  - id: attempt
    phase: Optimize
    isolate: restore
    steps:
      - id: change
        agent: implementer
        tags: [build]
        prompt: |
          The command `${{ vars.measure }}` prints ${{ state.best }}, and the target is ${{ inputs.target }} or ${{ inputs.better }}. Make one change that moves
          it that way. The change is kept only if the tests pass and the number improves. Keep the behaviour as it is, and
          do not touch the measurement or treat its input specially.

          Task: ${{ inputs.task }}

          ${{ inputs.protect.length > 0 ? `Leave these files alone: ${inputs.protect.join(', ')}` : '' }}

          ${{ state.strategies.slice(-1).map((last) => `Follow this strategy: ${last}`).join('') }}

          ${{ state.discards >= 3 ? 'Several changes in a row were discarded. Before you edit, work out why, by profiling if you can, and refine the most promising one.' : '' }}

          Tried so far:
          ${{ state.log.join('\n') || 'nothing' }}
        output:
          idea: { type: string, min: 1, description: "What you changed, in one sentence." }
      - id: note
        set:
          idea: ${{ steps.change.output.idea }}
      - id: verify
        tags: [test]
        gate:
          checks:
            - id: verify
              gate: verify
            - id: protected
              scan: scope
              with:
                deny: ${{ inputs.protect }}
      - id: measure
        flow: measure
      - id: improved
        assert: "inputs.better == 'lower' ? steps.measure.output < state.best : steps.measure.output > state.best"
        message: It measured ${{ steps.measure.output }}, which is no better than ${{ state.best }}.
      - id: honest
        review: validator
        tags: [review]
        prompt: |
          The claim: the latest change took the number from ${{ state.best }} to ${{ steps.measure.output }} by a real improvement. It is false if
          behaviour changed, or if the measurement (`${{ vars.measure }}`) was edited, dodged or given special treatment. The
          target need not be reached yet.

          The latest change: ${{ state.idea }}
        warnings: defer
      - id: keep
        set:
          best: ${{ steps.measure.output }}
          discards: 0
          log: "${{ [...state.log, `- Kept, at ${steps.measure.output}: ${state.idea}`] }}"
    on:
      fail: next

  - id: discard
    if: steps.attempt.verdict != 'pass'
    set:
      discards: ${{ state.discards + 1 }}
      log: "${{ [...state.log, `- Discarded: ${state.idea} (${steps.attempt.findings[0]?.problem.slice(0, 300) ?? 'skipped'})`] }}"

  - id: again
    goto: reached
    max: 50
result:
  from: ${{ steps.baseline.output }}
  to: ${{ state.best }}
  attempts: ${{ state.log }}
