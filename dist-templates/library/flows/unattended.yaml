description: Runs `loop` and the `secure` gate with nobody watching, then reports and keeps its lessons. Needs `vars.test`.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
limits: { agents: 500, time: 24h }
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

  # Tests that fail may be the task. Tests that cannot be run end the run now, while somebody is still there.
  - id: baseline
    phase: Prepare
    if: vars.test != ''
    run: ${{ vars.test }}
    timeout: ${{ vars.verify_timeout }}
    severity: suggestion

  - id: tests-run
    phase: Prepare
    assert: "!steps.baseline?.findings.length || (steps.baseline.code > 0 && steps.baseline.code < 126)"
    message: vars.test could not be run to its end, so no unit could pass.
    on:
      fail: abort

  - id: work
    flow: loop
    with:
      task: ${{ inputs.task }}
      tier: ${{ inputs.tier }}
      guidance: |
        Nobody is there to answer questions. Prefer the choice that is easiest to undo, and say that you made it.
        ${{ inputs.guidance }}
      guarded: true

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

  - id: commit
    flow: commit
    with: { message: Fix what the security review found, guarded: true }

  - id: report
    phase: Report
    agent: reporter
    prompt: |
      The work has passed its tests and reviews. Write the report that its owner will read on coming back: what now
      works, how to try it, what was decided for them, and what is still open.

      ${{ steps.work.output }}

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
      fail: { goto: report, max: 1, exhausted: next }

  - id: remember
    phase: Report
    if: steps.confirm?.verdict == 'pass'
    run: mkdir -p "$(dirname "$LESSONS")" && cat >> "$LESSONS"
    env:
      LESSONS: ${{ vars.lessons }}
    stdin: |
      ${{ steps.report.output.lessons.map((it) => `- ${it.lesson} (Shown by: ${it.proof})`.replace(/\s+/g, ' ')).join('\n') }}

  # The work is done, so nothing that goes wrong here keeps the report from its owner.
  - id: learn
    flow: learn
    on:
      halt: next

  - id: keep-lessons
    if: change.files.includes(vars.lessons)
    flow: commit
    with: { message: Add to the lessons }
result: |
  ${{ steps.report.output.report }}

  ${{ steps.learn.output ?? '' }}
