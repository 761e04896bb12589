description: Runs test cases, keeps the evidence that the tier asks for, and fails when a case does.
inputs:
  task: { type: string, description: What to do. }
  tier: { enum: [functional, polished, delightful], default: functional, description: How finished it must be. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  - id: execute
    agent: tester
    tags: [test]
    prompt: |
      Test the work done on the task below. Run every listed case; if none are listed, choose your own. Add the cases
      worth keeping to the project's tests. If a finding about the product sent the run back, add a case for it, which
      fails for as long as the finding is true.

      Finish your edits first and collect evidence last: files older than the last edit do not count. Save the commands
      and their real output as .txt files in ${{ run.dir }}/evidence/.
      ${{ inputs.tier == 'polished' ? 'If the work has a graphical interface, save a .png screenshot of it there too.' : '' }}
      ${{ inputs.tier == 'delightful' ? 'If the work has a graphical interface, save .png screenshots of two of its states there too.' : '' }}

      ${{ vars.tiers[inputs.tier] }}

      Task: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      graphical: { type: boolean, description: Whether the work adds or changes a graphical interface. }
      cases:
        min: 1
        type:
          - fields:
              id: { type: string, description: "Such as CASE-1, or a short name for a case of your own." }
              passed: { type: boolean, description: False also for a case that you could not run. }
              observed: { type: string, min: 1, description: "What you did, what should have happened, and what did." }
    expect:
      - that: (inputs.context.match(/\bCASE-\d+/g) ?? []).every((id) => output.cases.some((it) => it.id == id))
        message: Report every listed case under its own id (CASE-1, CASE-2 and so on).

  # A failed case is the builder's to fix, so it ends this flow and the caller decides where to go.
  - id: passed
    assert: steps.execute.output.cases.every((it) => it.passed)
    message: |
      These test cases failed:
      ${{ steps.execute.output.cases.filter((it) => !it.passed).map((it) => `- ${it.id}: ${it.observed}`).join('\n') }}

      ${{ inputs.context.split('\n- ').filter((listed) => steps.execute.output.cases.some((it) => !it.passed && listed.startsWith(`${it.id}:`))).map((listed) => `As designed, ${listed}`).join('\n') }}
    on:
      fail: abort

  # The tester's word is not enough. Missing or empty evidence is the tester's to fix.
  - id: evidence
    tags: [test]
    gate:
      checks:
        - id: verify
          gate: verify
        - id: output
          scan: artifacts
          with: { files: ["evidence/**/*.txt"] }
        - id: screenshots
          if: steps.execute.output.graphical && inputs.tier != 'functional'
          scan: artifacts
          with:
            files: ["evidence/**/*.png"]
            min: "${{ inputs.tier == 'delightful' ? 2 : 1 }}"
    on: &again
      fail: { goto: execute, max: 2, exhausted: abort }

  # The tester writes after the code was reviewed. With `since: flow`, the change is the tester's edits alone.
  - id: honest
    review: validator
    tags: [test]
    since: flow
    prompt: |
      A tester makes three claims. Check each.

      1. The files in ${{ run.dir }}/evidence/ show that the cases below were really run and passed, and the tests
         behind them could fail, also on any wrong version that a case names.
      2. The tester changed only tests and their fixtures, and loosened none. The change below is the tester's edits
         alone, and may be empty.
      3. The work under test, which `git status` and `git diff HEAD` show, has ${{ steps.execute.output.graphical ? 'a' : 'no' }} graphical interface.

      ${{ inputs.context }}

      The tester reported:
      ${{ steps.execute.output.cases.map((it) => `- ${it.id}: ${it.observed}`).join('\n') }}
    warnings: defer
    on: *again
result: Every test case passed. The evidence is in ${{ run.dir }}/evidence/.
