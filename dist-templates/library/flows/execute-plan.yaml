description: Carries out a plan file pass by pass, and tries to falsify each. Commits nothing.
inputs:
  plan:
    type: string
    description: The plan's path. Each pass needs a goal, tasks and a falsifier, and an acceptance pass needs a story.
  from: { type: integer, min: 1, default: 1, description: "The pass to start from, after the plan has been rewritten." }
limits: { agents: 300, time: 12h }
# A fix loop that stalls, or an agent that is blocked, goes to this role before the run halts.
strategist: strategist
steps:
  # A command is constant. Values reach it through `env`, so they can never be read as shell code.
  - id: file
    phase: Read
    run: |
      test -f "$PLAN" || { echo "There is no plan file at $PLAN."; exit 1; }
      test "$(wc -c < "$PLAN")" -le 65536 || { echo "$PLAN is over 64 KB. Split it into several plans."; exit 1; }
      cat < "$PLAN"
    env:
      PLAN: ${{ inputs.plan }}
    on:
      fail: abort

  - id: read
    phase: Read
    agent: planner
    prompt: |
      Do not plan anything this time. Copy the plan below into your answer as it is: every pass, in order, with every
      task. A falsifier is the observation that would show that a pass had quietly failed. Where a pass has no falsifier
      or no story, leave that field out; never supply one.

      <plan>
      ${{ steps.file.stdout }}
      </plan>
    output:
      passes:
        - fields:
            goal: string
            tasks: [string]
            falsifier: { type: string, default: "", description: "Word for word, with its Markdown." }
            acceptance: { type: boolean, default: false, description: Whether the plan calls this an acceptance pass. }
            story: { type: string, default: "", description: "The user story that it proves, word for word." }
      manual_checks: { type: [string], default: [], description: What the plan leaves for a person to check. }
    expect:
      - that: >-
          output.passes.every((pass) => [pass.falsifier, pass.story].every((quote) =>
          steps.file.stdout.replace(/\s/g, '').includes(quote.replace(/\s/g, ''))))
        message: A falsifier or a story is not in the plan's own words. Copy it exactly, or leave it out if there is none.
      - that: >-
          (steps.file.stdout.match(/(?<=^#+ *pass +)\d+/gim) ?? []).filter((n, i, all) => all.indexOf(n) == i).length
          <= output.passes.length
        message: The plan has more passes than your answer. Copy every one.

  - id: valid
    phase: Read
    gate:
      checks:
        - id: passes
          assert: steps.read.output.passes.length >= inputs.from
          message: "Invalid plan: it has no pass ${{ inputs.from }}."
        - id: falsifiers
          assert: steps.read.output.passes.every((pass) => pass.tasks.length > 0 && pass.falsifier.trim() != '')
          message: |
            Invalid plan: each pass needs tasks, and a falsifier (what you would see if it had quietly failed). Fix:
            ${{ steps.read.output.passes.filter((pass) => pass.tasks.length == 0 || pass.falsifier.trim() == '').map((pass) => `- ${pass.goal}`).join('\n') }}
        - id: stories
          assert: steps.read.output.passes.every((pass) => !pass.acceptance || pass.story.trim() != '')
          message: "Invalid plan: an acceptance pass needs the user story that it proves."
    on:
      fail: abort

  # Inside an item, "the change" is only what that item changed.
  - id: passes
    phase: Build
    each: steps.read.output.passes.slice(inputs.from - 1)
    as: pass
    steps:
      - id: implement
        agent: implementer
        tags: [build]
        prompt: |
          Carry out pass ${{ inputs.from + index }} of the plan in ${{ inputs.plan }}. Read the whole plan for its decisions, but do only this
          pass, and do not edit the plan. Finish every task, or say that you are blocked.

          Goal: ${{ pass.goal }}
          ${{ pass.tasks.map((task, i) => `${i + 1}. ${task}`).join('\n') }}

          ${{ pass.story && `Prove this story by running it from end to end: ${pass.story}` }}

          The pass has failed if this can be observed: ${{ pass.falsifier }}
        output:
          done: { type: [integer], description: The numbers of the tasks that are finished. }
        expect:
          - that: pass.tasks.every((task, i) => output.done.includes(i + 1))
            message: Not every task is reported as done. Finish the rest, or say that you are blocked and why.

      - id: validate
        review: validator
        tags: [review]
        prompt: |
          The claim: pass ${{ inputs.from + index }} of the plan in ${{ inputs.plan }} is complete and keeps to the plan's decisions.

          Goal: ${{ pass.goal }}
          ${{ pass.tasks.map((task, i) => `${i + 1}. ${task}`).join('\n') }}

          ${{ pass.story && `The story that it must prove: ${pass.story}` }}

          First try to observe this, which would show that the pass has failed: ${{ pass.falsifier }}

          Out of scope: later passes, and what the plan leaves for a person to check (${{ steps.read.output.manual_checks.join('; ') || 'nothing' }}).
        # Warnings do not hold up the next pass. They collect in `deferred`.
        warnings: defer
        fix:
          agent: implementer
          prompt: |
            Finish pass ${{ inputs.from + index }} of the plan in ${{ inputs.plan }}, and no later one. Do not edit the plan.

            Goal: ${{ pass.goal }}

            The pass has failed if this can be observed: ${{ pass.falsifier }}
          max: 5
          patience: 2

      # To `verify`, a test that an earlier pass wrote is new, and deleting it leaves no trace.
      - id: kept-tests
        scan: weakened-tests
        fix:
          agent: implementer
          prompt: Pass ${{ inputs.from + index }} of the plan in ${{ inputs.plan }} has been built, and has weakened the tests. Do not edit the plan.

  # `first` starts this loop with a fix. The findings leave `deferred` once the reviewer has passed it.
  - id: clean-up
    phase: Finish
    if: deferred.length > 0
    review: validator
    prompt: |
      The claim: each finding that was put off during the passes is now resolved. Check them one by one in the code,
      and report any that still holds. Report something new only if these fixes caused it.
    fix:
      agent: implementer
      prompt: &finish Every pass of the plan in ${{ inputs.plan }} has been built. Keep to its decisions, and do not edit it.
      first: ${{ deferred }}

  - id: checks
    phase: Finish
    gate: verify
    tags: [test]
    fix: { agent: implementer, prompt: *finish, max: 5 }

  # `verify` is part of this gate so that a fix for the auditor cannot break the tests unseen.
  - id: audit
    phase: Finish
    tags: [review]
    # After a restart with `from`, this takes in the uncommitted work of the earlier run.
    since: head
    gate:
      checks:
        - id: verify
          gate: verify
        - id: hollow
          review: auditor
          prompt: |
            Every pass of the plan below is said to be finished. Audit all that it promises, except what it leaves for a
            person to check. This is the plan as it was when the run began; it counts, even if ${{ inputs.plan }} now differs.

            <plan>
            ${{ steps.file.stdout }}
            </plan>
    fix:
      agent: implementer
      prompt: *finish
      max: 5
      # A story that was not proved comes back here, and is worked on before anyone judges it again.
      first: ${{ steps.proved?.findings ?? [] }}

  - id: report
    phase: Finish
    agent: reporter
    prompt: |
      The plan in ${{ inputs.plan }} has been carried out. Compare it with the code as it is now, and report on it. Give a
      proof for each of these stories, in order, by running it:
      ${{ steps.read.output.passes.filter((pass) => pass.story != '').map((pass) => `- ${pass.story}`).join('\n') || '(The plan has none.)' }}
    output:
      stories:
        - fields:
            story: string
            proved: boolean
            proof: { type: string, min: 1, description: "What you ran, and what you saw." }
      kept: { type: [string], description: The plan's decisions that the code follows. }
      changed: { type: [string], description: "Those that it departs from, and how." }
      gaps: { type: [string], description: What no test or proof covers. }
    expect:
      - that: output.stories.length == steps.read.output.passes.filter((pass) => pass.story != '').length
        message: Give exactly one entry for each story listed.

  - id: proved
    phase: Finish
    assert: steps.report.output.stories.every((it) => it.proved)
    message: |
      These stories are not proved:
      ${{ steps.report.output.stories.filter((it) => !it.proved).map((it) => `- ${it.story}: ${it.proof}`).join('\n') }}
    on:
      fail: { goto: audit, max: 1, exhausted: abort }
result:
  summary: ${{ steps.report.summary }}
  stories: ${{ steps.report.output.stories }}
  decisions_kept: ${{ steps.report.output.kept }}
  decisions_changed: ${{ steps.report.output.changed }}
  gaps: ${{ steps.report.output.gaps }}
  manual_checks: ${{ steps.read.output.manual_checks }}
