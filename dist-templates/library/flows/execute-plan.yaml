description: Carries out a plan file pass by pass, and tries to falsify each. Commits nothing.
inputs:
  plan:
    type: string
    description: The plan's path. Each pass needs a goal, tasks and a falsifier, and an acceptance pass needs a story.
  from: { type: integer, min: 1, default: 1, description: "The pass to start from, after the plan has been rewritten." }
  spec: { type: string, default: "", description: "The path of what the plan is for, which outranks its wording." }
limits: { agents: 300, time: 12h }
# A fix loop that stalls, or an agent that is blocked, goes to this role before the run halts.
strategist: strategist
steps:
  # A command is constant. Values reach it through `env`, so they can never be read as shell code.
  - id: file
    phase: Read
    message: The plan cannot be read.
    idempotent: true
    run: |
      test -f "$PLAN" || { echo "There is no plan file at $PLAN."; exit 1; }
      test "$(wc -c < "$PLAN")" -le 65536 || { echo "$PLAN is over 64 KB. Split it into several plans."; exit 1; }
      test -z "$SPEC" || test -f "$SPEC" || { echo "There is no spec file at $SPEC."; exit 1; }
      cat < "$PLAN"
    env:
      PLAN: ${{ inputs.plan }}
      SPEC: ${{ inputs.spec }}
    on:
      fail: abort

  - id: read
    agent: transcriber
    prompt: |
      Copy the plan below into your answer: every pass, with every task. A falsifier is the observation that would show
      that a pass had quietly failed. ${{ inputs.spec && `Take decisions from ${inputs.spec} too.` }}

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
            manual:
              {
                type: string,
                default: "",
                description: "Where the plan leaves the story's proof to a person, its words.",
              }
      decisions: { type: [string], default: [], description: Each choice of design that is stated. }
      manual_checks: { type: [string], default: [], description: What the plan leaves for a person to check. }
    expect:
      - that: >-
          output.passes.every((pass) => [pass.falsifier, pass.story, pass.manual].every((quote) =>
          steps.file.stdout.replace(/\s/g, '').includes(quote.replace(/\s/g, ''))))
        message: A falsifier, a story or a `manual` is not in the plan's own words. Copy it exactly, or leave it out if there is none.
      # Otherwise any words of the plan could excuse a story from its proof.
      - that: output.passes.every((pass) => pass.manual == '' || pass.manual.search(/manual|by hand|person|human/i) >= 0)
        message: A `manual` must quote where the plan says "manual", "by hand", "person" or "human". If it does not, leave it out.
      - that: >-
          (steps.file.stdout.match(/(?<=^#+ *pass +)\d+/gim) ?? []).filter((n, i, all) => all.indexOf(n) == i).length
          <= output.passes.length
        message: The plan has more passes than your answer. Copy every one.

  - id: valid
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
    fail-fast: true
    # After the plan is rewritten, a pass that has passed is built again only if it reads otherwise.
    key: "`${inputs.from + index}. ${pass.goal} (${[...pass.tasks, pass.story, pass.falsifier].filter((it) => it != '').join('; ')})`"
    steps:
      - id: implement
        agent: implementer
        tags: [build, recall]
        prompt: |
          Carry out pass ${{ inputs.from + index }} of the plan in ${{ inputs.plan }}. Read the whole plan for its decisions, but do only this
          pass, and do not edit the plan. Finish every task, or say that you are blocked.

          Goal: ${{ pass.goal }}
          ${{ pass.tasks.map((task, i) => `${i + 1}. ${task}`).join('\n') }}

          ${{ inputs.spec && `${inputs.spec} says what the plan is for, and outranks its wording.` }} Build all that the goal needs, stated or
          not, and nothing that is merely nearby. Where a trade-off is left open, take the more rigorous side.

          ${{ pass.story && `Prove this story: ${pass.story}\nThe proof is one file that stays in the project. It starts the assembled product, enters as a user would, stubs nothing that delivers the value, and checks the outcome. It is run ${vars.proof ? `with \`${vars.proof}\`` : 'as a script (.js, .mjs, .py, .sh or an executable)'}, and must then print the tag STORY-${inputs.from + index} and exit with 0.` }}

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
          ${{ inputs.spec && `${inputs.spec} says what the plan is for, and outranks its wording.` }}

          Goal: ${{ pass.goal }}
          ${{ pass.tasks.map((task, i) => `${i + 1}. ${task}`).join('\n') }}

          ${{ pass.story && `The story that it must prove: ${pass.story}` }}

          First try to observe this, which would show that the pass has failed: ${{ pass.falsifier }}

          A finding is critical if the next pass, the tests or a user would hit it: a broken promise, a hollow proof, a
          write race, missing authorisation, a leaked secret, a fault in a transaction or a retry, or anything unwired.
          Naming, duplication, dead code and polish are warnings. That you prefer another design is no finding.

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
    # Any other blocker that the strategist confirms halts the run.
    on: { pass: clean-up, invalid-plan: replan, architectural-call: replan }

  # The run goes on, so what it has built and what it has put off are both kept.
  - id: replan
    ask: |
      The plan cannot be carried out as it stands:
      ${{ steps.passes.findings.slice(0, 5).map((it) => `- ${it.problem}`).join('\n') }}

      Rewrite ${{ inputs.plan }} or give your decision as a note, and approve.
    on: { pass: file, fail: abort }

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
    gate: verify
    tags: [test]
    fix: { agent: implementer, prompt: *finish, max: 5 }

  # `verify` is part of this gate so that a fix for the auditor cannot break the tests unseen.
  - id: audit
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

  - id: closing
    tags: [review]
    since: head
    gate:
      checks:
        - id: verify
          gate: verify
        - id: quality
          review: engineer
          prompt: |
            This is all the work of the plan in ${{ inputs.plan }}. It has been shown to do what the plan promises. Review the
            quality of its code as a whole, above all where the passes meet or repeat each other.
    fix: { agent: implementer, prompt: *finish, max: 5 }

  - id: report
    agent: reporter
    prompt: |
      The plan in ${{ inputs.plan }} has been carried out. Compare it with the code as it is now, and report on it.

      For each story, find the file with its tag, read it and run it. It proves the story only if it starts the assembled
      product, enters as a user would, and checks the outcome that the story names.
      ${{ steps.read.output.passes.flatMap((pass, i) => pass.story ? [`- STORY-${i + 1}: ${pass.story}`] : []).join('\n') || '(The plan has none.)' }}

      Say of each decision whether the code keeps to it or diverges:
      ${{ steps.read.output.decisions.map((it, i) => `${i + 1}. ${it}`).join('\n') || '(The plan states none.)' }}
    output:
      stories:
        - fields:
            tag: string
            file:
              { type: string, pattern: '^(?!/|(.*/)?\.\./)', description: "From the project root, or empty if none." }
            proved: boolean
            proof: { type: string, min: 1, description: "What it shows, or how it falls short." }
      kept:
        - fields:
            decision: integer
            location: { type: string, pattern: '.:\d+$', description: "Where that shows, as path:line." }
      changed:
        - fields:
            decision: integer
            kind: { enum: [improved, selected, necessitated], description: Selected is for what was left open. }
            reason: { type: string, min: 1 }
      gaps: { type: [string], description: What no test or proof covers. }
    expect:
      - that: >-
          output.stories.map((it) => it.tag).join() ==
          steps.read.output.passes.flatMap((pass, i) => pass.story ? [`STORY-${i + 1}`] : []).join()
        message: Give exactly one entry for each story listed, in order, with its tag.
      - that: >-
          [...output.kept, ...output.changed].map((it) => it.decision).toSorted((a, b) => a - b).join() ==
          steps.read.output.decisions.map((it, i) => i + 1).join()
        message: Put the number of each decision in either `kept` or `changed`, once.

  # The reporter's word is not enough. A test file that no runner has loaded also exits with 0, but prints no tag.
  - id: proofs
    each: >-
      steps.read.output.passes.filter((pass) => pass.story != '').flatMap((pass, i) =>
      steps.report.output.stories.slice(i, i + 1).map((it) => ({ ...it, story: pass.story, manual: pass.manual != '' })))
    steps:
      - id: run
        if: "!item.manual"
        message: The proof does not hold.
        run: |
          test -f "$PROOF" || { echo "No file proves $TAG."; exit 1; }
          if git check-ignore --quiet "$PROOF" 2> /dev/null; then echo "git ignores $PROOF, so it is not kept."; exit 1; fi
          grep -qw "$TAG" "$PROOF" || { echo "$PROOF does not have the tag $TAG."; exit 1; }
          case "$PROOF" in *.js | *.mjs | *.cjs) script=node ;; *.py) script=python3 ;; *.sh) script=sh ;; *) script= ;; esac
          echo "\$ ${RUNNER:-$script} $PROOF"
          log="$OPC_ARTIFACTS/$TAG.log"
          sh -c "${RUNNER:-$script} \"\$1\"" sh "$PROOF" > "$log" 2>&1 || { tail -n 40 "$log"; exit 1; }
          tail -n 40 "$log"
          grep -qw "$TAG" "$log" || { echo "It did not print $TAG, so it may not have run."; exit 1; }
        env:
          PROOF: ./${{ item.file }}
          TAG: ${{ item.tag }}
          RUNNER: ${{ vars.proof }}
        timeout: ${{ vars.verify_timeout }}
        on: { fail: next, blocked: next }
    result:
      story: ${{ item.story }}
      file: ${{ item.file }}
      proved: ${{ item.proved && steps.run?.verdict == 'pass' }}
      manual: ${{ item.manual }}
      proof: ${{ item.proof }}
      output: ${{ steps.run?.stdout.trim().slice(-2000) ?? 'The plan leaves this proof to a person.' }}

  # Its last lines are the tags in changed files that belong to no story.
  - id: write
    since: head
    idempotent: true
    run: |
      cat > "$OPC_ARTIFACTS/report.md"
      while IFS= read -r file; do
        if [ -f "$file" ]; then
          for tag in $({ grep -Iow 'STORY-[0-9][0-9]*' "./$file" || true; } | sort -u); do
            printf '%s\n' $TAGS | grep -qx "$tag" || printf '%s\n' "- $tag in $file"
          done
        fi
      done < "$OPC_CHANGED" | awk '{ print } END { if (NR == 0) print "None." }' >> "$OPC_ARTIFACTS/report.md"
    env:
      TAGS: ${{ steps.report.output.stories.map((it) => it.tag).join(' ') }}
    stdin: |+
      # Report on ${{ inputs.plan }}

      ${{ steps.report.summary }}

      ## Stories

      ${{ steps.proofs.output.map((it) => `### ${it.story}\n\n${it.proved ? 'Working' : it.manual ? 'For you to check' : 'Gap'}. Proof: ${it.file || 'none'}. ${it.proof}\n\n${it.output.replace(/^/gm, '    ')}`).join('\n\n') || 'None.' }}

      ## Decisions kept

      ${{ steps.report.output.kept.map((it) => `- ${steps.read.output.decisions[it.decision - 1] ?? ''} (${it.location})`).join('\n') || 'None.' }}

      ## Decisions that diverged

      ${{ steps.report.output.changed.map((it) => `- ${steps.read.output.decisions[it.decision - 1] ?? ''} (${it.kind}): ${it.reason}`).join('\n') || 'None.' }}

      ## Gaps

      ${{ [...steps.proofs.output.filter((it) => !it.proved && !it.manual).map((it) => `Not proved: ${it.story}`), ...steps.report.output.gaps].map((it) => `- ${it}`).join('\n') || 'None.' }}

      ## For you to check

      ${{ steps.read.output.manual_checks.map((it) => `- ${it}`).join('\n') || 'None.' }}

      ## Tags without a story

  - id: proved
    assert: steps.proofs.output.every((it) => it.proved || it.manual)
    message: |
      These stories are not proved. The report is in ${{ run.dir }}/report.md
      ${{ steps.proofs.output.filter((it) => !it.proved && !it.manual).map((it) => `- ${it.story}: ${it.proof}\n${it.output}`).join('\n') }}
    on:
      fail: { goto: audit, max: 1, exhausted: abort }
result:
  summary: ${{ steps.report.summary }}
  report: ${{ run.dir }}/report.md
  stories: "${{ steps.proofs.output.map((it) => ({ story: it.story, proved: it.proved, file: it.file, proof: it.proof })) }}"
  decisions_kept: ${{ steps.report.output.kept.map((it) => steps.read.output.decisions[it.decision - 1] ?? '') }}
  decisions_changed: "${{ steps.report.output.changed.map((it) => `${steps.read.output.decisions[it.decision - 1] ?? ''}: ${it.reason}`) }}"
  gaps: ${{ steps.report.output.gaps }}
  manual_checks: ${{ steps.read.output.manual_checks }}
