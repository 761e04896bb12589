description: Runs `loop` and the `secure` gate with nobody watching, then reports and keeps its lessons. Needs `vars.test`.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
limits: { agents: 500, time: 12h }
# A fix loop that stalls, or an agent that is blocked, goes to this role before the run halts.
strategist: strategist
steps:
  - id: safe
    phase: Prepare
    gate:
      checks:
        - id: branch
          scan: branch
        - id: has-tests
          assert: vars.test.trim() != ''
          message: Work that nobody watches needs tests. Set vars.test in .opc/opc.yaml.
    on:
      fail: abort

  - id: recall
    phase: Prepare
    run: test ! -f "$LESSONS" || tail -n 100 < "$LESSONS"
    env:
      LESSONS: ${{ vars.lessons }}

  - id: work
    flow: loop
    with:
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      guidance: |
        Nobody is there to answer questions. Prefer the choice that is easiest to undo, and say that you made it.
        ${{ inputs.guidance }}
      context: |
        ${{ steps.recall.stdout && 'Earlier runs in this project learnt:' }}
        ${{ steps.recall.stdout }}

  # `verify` is part of this gate so that a fix for security cannot break the tests unseen.
  - id: secure
    phase: Secure
    tags: [review]
    gate:
      security: true
      checks:
        - id: verify
          gate: verify
        - id: secure
          gate: secure
    fix: implementer

  - id: report
    phase: Report
    agent: reporter
    prompt: |
      The work has passed its tests and reviews. Write the report that its owner will read on coming back: what now
      works, how to try it, what was decided for them, and what is still open.

      ${{ steps.work.output }}

      Warnings that were not acted on: ${{ deferred.map((it) => it.problem).join('; ') || 'none' }}

      Then give any lessons that would save a later run time in this project: facts that you have checked and that the
      code does not make obvious. None is a good answer. Do not repeat those in ${{ vars.lessons }}.
    output:
      report: { type: string, min: 1 }
      lessons:
        max: 5
        type:
          - fields:
              lesson: { type: string, min: 1, description: One sentence. }
              proof: { type: string, min: 1, description: The command or the file that shows it. }

  # Later runs will trust these lines, so they are written only if another role cannot refute them.
  - id: confirm
    phase: Report
    if: steps.report.output.lessons.length > 0
    review: validator
    prompt: |
      The change has been reviewed already. The claim is only that each of these lessons is true of this project:
      ${{ steps.report.output.lessons.map((it) => `- ${it.lesson} (Shown by: ${it.proof})`).join('\n') }}
    on:
      fail: { goto: report, max: 1, exhausted: end }

  - id: remember
    phase: Report
    if: steps.confirm?.verdict == 'pass'
    run: mkdir -p "$(dirname "$LESSONS")" && cat >> "$LESSONS"
    env:
      LESSONS: ${{ vars.lessons }}
    stdin: |
      ${{ steps.report.output.lessons.map((it) => `- ${it.lesson} (Shown by: ${it.proof})`.replace(/\s+/g, ' ')).join('\n') }}
result: ${{ steps.report.output.report }}
