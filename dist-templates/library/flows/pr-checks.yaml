description: Part of `deliver`. Waits for the checks of one commit, and gives those that failed with their logs. Fails if they prove nothing.
inputs:
  repository: { fields: { host: string, name: string }, description: What the flow `repository` gives. }
  commit: { type: string, description: The commit's full id. }
  base: { type: string, description: The branch whose rules say which checks are required. }
state:
  seen: { type: string, default: "" }
  steady: { type: boolean, default: false }
  required: { type: [string], default: [] }
  checks:
    default: []
    type: &checks
      - fields:
          name: string
          state: { enum: [pending, passed, failed, skipped, stopped] }
          url: { type: string, default: "" }
          detail: { type: string, default: "" }
          log: { type: string, default: "", pattern: '^[\w-]*$' }
          source: { type: string, default: "" }
          run: { type: number, default: 0 }
steps:
  - id: required
    run: ${{ vars.forge_required }}
    env: &place
      HOST: ${{ inputs.repository.host }}
      REPO: ${{ inputs.repository.name }}
      COMMIT: ${{ inputs.commit }}
      BASE: ${{ inputs.base }}
    message: Could not find out which checks are required.
    idempotent: true
    retry: &patiently { max: 60, delay: "${{ vars.forge_poll }}", when: "${{ vars.forge_busy }}" }

  # By the commit, and not by the pull request, which shows the checks of the commit before for a while after a push.
  - id: look
    until: |
      checks=$(set -e
      ${{ vars.forge_checks }}
      )
      if printf '%s\n' "$checks" | grep -F '"state":"pending"'; then exit 1; fi
      printf '{"checks":[%s]}\n' "$(printf '%s\n' "$checks" | sort | paste -s -d , -)"
    env: *place
    every: ${{ vars.forge_poll }}
    timeout: ${{ vars.forge_timeout }}
    output: { checks: *checks }
    message: the checks were still running, or could not be read.
    on:
      fail: abort

  # Where a workflow ran again on the same commit, a pass replaces the earlier result. Nothing else does.
  - id: latest
    set:
      seen: ${{ steps.look.stdout }}
      steady: ${{ steps.look.stdout == state.seen }}
      required: ${{ steps.required.stdout.split('\n').filter((name) => name != '') }}
      checks: >-
        ${{ steps.look.output.checks.filter((it) => !steps.look.output.checks.some((later) =>
          later.state == 'passed' && later.name == it.name && later.source == it.source && later.run > it.run)) }}

  # Checks appear one by one. They count once nothing is missing, and a second look has shown the same.
  - id: settled
    if: >-
      state.steady && (state.checks.some((it) => it.state == 'failed') ||
        (state.checks.some((it) => it.state != 'skipped') &&
          state.required.every((name) => state.checks.some((it) => it.name == name))))
    goto: proof
  - id: pause
    wait: ${{ vars.forge_poll }}
  - id: again
    goto: look
    max: 10
    exhausted: unsettled
  - id: unsettled
    assert: state.steady && state.checks.length > 0
    message: >-
      ${{ state.checks.length > 0 ? 'The checks keep changing.' : 'No check has appeared. If this repository has none, set vars.forge_checks to "".' }}
    on:
      fail: abort

  # A red check is the caller's to fix. These are faults that no edit mends, and none of them is a pass.
  - id: proof
    if: "!state.checks.some((it) => it.state == 'failed')"
    findings: >-
      [
        ...(state.checks.some((it) => it.state == 'passed') ? [] : [`No check has passed on ${inputs.commit.slice(0, 7)}.`]),
        ...state.checks.filter((it) => it.state == 'stopped' || it.state == 'pending')
          .map((it) => `${it.name} was cancelled, could not start or awaits approval. Run it again, then retry. ${it.url}`),
        ...state.required.filter((name) => !state.checks.some((it) => it.name == name && it.state == 'passed'))
          .map((name) => `${name} is required, but was skipped or has not appeared.`),
      ].map((problem) => ({ severity: 'critical', problem }))
    on:
      fail: abort

  - id: logs
    each: state.checks.filter((it) => it.state == 'failed').toSorted((a, b) => b.log.length - a.log.length).slice(0, 10)
    as: check
    steps:
      # A job goes on to clean up after its error, so what matters is the part before that.
      - id: fetch
        if: check.log != ''
        run: |
          log="$OPC_ARTIFACTS/check-$LOG.log"
          {
          ${{ vars.forge_log }}
          } > "$log"
          last=$(awk 'index($0, "##[error]") { found = NR } END { print found ? found : NR + 1 }' "$log")
          awk -v last="$last" 'NR > last - 80 && NR <= last { gsub(/^[0-9T:.-]+Z |\033\[[0-9;]*m/, ""); print substr($0, 1, 300) }' "$log"
          echo "The whole log is in $log"
        env:
          HOST: ${{ inputs.repository.host }}
          REPO: ${{ inputs.repository.name }}
          LOG: ${{ check.log }}
        message: Could not fetch the log of a check that failed.
        idempotent: true
        retry: *patiently
    result: ${{ [`${check.name} failed. ${check.url}`, check.detail, steps.fetch?.stdout ?? ''].filter((part) => part != '').join('\n') }}
result:
  failed: ${{ steps.logs.output }}
  passed: ${{ state.checks.filter((it) => it.state == 'passed').map((it) => it.name) }}
  skipped: ${{ state.checks.filter((it) => it.state == 'skipped').map((it) => it.name) }}
