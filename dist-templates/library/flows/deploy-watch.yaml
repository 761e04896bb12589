description: Deploys after approval, and reverts if a measured number crosses a threshold. Needs `vars.deploy` and `vars.measure`.
inputs:
  threshold: { type: number, description: The worst value of the number that is still healthy. }
  better: { enum: [lower, higher], default: lower, description: Which way is better. }
  wait: { type: integer, min: 0, max: 3600, default: 300, description: Seconds between deploying and measuring. }
  good: { type: string, default: HEAD~1, description: The commit whose files a revert goes back to. }
steps:
  - id: commits
    phase: Prepare
    run: |
      git diff --stat --exit-code HEAD || { echo "Commit these changes first: only a commit can be reverted."; exit 1; }
      good=$(git rev-parse --short --verify --quiet "$GOOD^{commit}") || { echo "$GOOD is not a commit."; exit 1; }
      git diff --quiet "$good" HEAD && { echo "$GOOD has the same files as HEAD, so a revert would do nothing."; exit 1; }
      git var GIT_COMMITTER_IDENT >/dev/null || { echo "git does not know who you are, so a revert could not be committed."; exit 1; }
      printf '{ "release": "%s", "good": "%s" }\n' "$(git rev-parse --short HEAD)" "$good"
    env:
      GOOD: ${{ inputs.good }}
    # With `output`, what the command prints is read as JSON and checked against these types.
    output: { release: string, good: string }
    on:
      fail: abort

  - id: before
    phase: Prepare
    flow: measure
    on:
      fail: abort

  - id: approve
    phase: Deploy
    ask: |
      Deploy ${{ steps.commits.output.release }} with `${{ vars.deploy }}`?

      The number is ${{ steps.before.output }} now. If it is ${{ inputs.better == 'lower' ? 'above' : 'below' }} ${{ inputs.threshold }} after ${{ inputs.wait }} seconds, a new commit will bring back the
      files of ${{ steps.commits.output.good }} and be deployed, without asking again.
    on:
      fail: abort

  # An approval can come days later.
  - id: unchanged
    phase: Deploy
    run: &unchanged git diff --stat --exit-code "$RELEASE" || { echo "The files are no longer those of $RELEASE."; exit 1; }
    env: &commits
      RELEASE: ${{ steps.commits.output.release }}
      GOOD: ${{ steps.commits.output.good }}

  # From here on, a command that fails has no route: the run halts, and a person decides.
  - id: deploy
    phase: Deploy
    run: ${{ vars.deploy }}
    timeout: 30m

  - id: wait
    phase: Watch
    run: sleep "$WAIT"
    env:
      WAIT: ${{ inputs.wait }}
    timeout: 65m

  - id: after
    phase: Watch
    flow: measure

  - id: healthy
    if: "inputs.better == 'lower' ? steps.after.output <= inputs.threshold : steps.after.output >= inputs.threshold"
    goto: end

  - id: revert
    phase: Revert
    steps:
      - id: unchanged-since
        run: *unchanged
        env: *commits
      # No git hook and no locked signing key may keep a bad release deployed.
      - id: commit
        run: |
          git restore --source="$GOOD" --staged --worktree :/
          commit() { git -c core.hooksPath=/dev/null commit -m "Revert $RELEASE to the files of $GOOD" "$@"; }
          commit || commit --no-gpg-sign
        env: *commits
      - id: redeploy
        run: ${{ vars.deploy }}
        # For a deploy that pushes: opc's git hooks ask no evidence for these files.
        env:
          OPC_REVERT_TO: ${{ steps.commits.output.good }}
        timeout: 30m

  # A revert that worked is still a deploy that failed.
  - id: reverted
    phase: Revert
    assert: "false"
    message: |
      The number went from ${{ steps.before.output }} to ${{ steps.after.output }}, past the threshold of ${{ inputs.threshold }}, so ${{ steps.commits.output.release }} was reverted
      with a new commit. That commit has not been pushed.
    on:
      fail: abort
result:
  deployed: ${{ steps.commits.output.release }}
  before: ${{ steps.before.output }}
  after: ${{ steps.after.output }}
