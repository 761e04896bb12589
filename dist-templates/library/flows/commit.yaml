description: One step of `loop`. Verifies the change and commits it, with git's hooks on. Other files stay out.
inputs:
  message: { type: string, min: 1, description: The commit's message. }
  guarded:
    type: boolean
    default: false
    description: Whether each commit first needs the security scans, and a person for any file of `vars.off_limits`.
state:
  files: { type: [string], default: [] }
steps:
  - id: scans
    if: inputs.guarded
    gate:
      security: true
      checks:
        - id: dependencies
          scan: dependencies
        - id: sast
          if: vars.sast != ''
          run: ${{ vars.sast }}
          reuse: true
    fix: implementer

  - id: begin
    set:
      files: ${{ change.files }}

  # opc's own hook wants a pass on all of the branch, with what was there before this run. No agent is to fix that.
  - id: whole-branch
    if: steps.commit?.stderr.includes('not passed on the current files')
    gate: verify
    since: branch

  # Only a refused commit comes here. An edit to any other file, such as a hook, is undone.
  - id: refused
    if: "steps.commit && !steps['whole-branch']"
    isolate: restore
    steps:
      - id: mend
        agent: implementer
        prompt: |
          git's hooks refused a commit. Correct its files or its message, and leave the committing to the next step. If
          the cause lies anywhere else, such as in a hook or another file, say that you are blocked.

          Files: ${{ state.files.join(', ') }}

          Message: ${{ inputs.message }}
        output:
          message: { type: string, min: 1, description: The message to try next. }
      - id: kept-to-its-files
        since: flow
        scan: scope
        with:
          allow: ${{ state.files }}
        on:
          fail: abort
    result: ${{ steps.mend.output.message }}

  - id: verify
    gate: verify
    fix: implementer

  # This has no fixer, so the run waits for a person.
  - id: off-limits
    if: inputs.guarded
    gate:
      security: true
      checks:
        - id: scope
          scan: scope
          with:
            deny: ${{ vars.off_limits }}

  # It prints the commit, or nothing if there was nothing to commit. opc's debt and accepted findings go with the work.
  - id: commit
    message: git refused the commit.
    idempotent: true
    run: |
      # A file that was untracked when `loop` began stays out, even if it has been edited since.
      stray="$OPC_ARTIFACTS/stray.txt"
      touch "$stray"
      git ls-files --others --exclude-standard | awk 'FILENAME != "-" { old[$0]; next } $0 in old' "$stray" - > "$stray.now"
      git update-index --add --remove --replace --stdin < "$OPC_CHANGED"
      [ ! -s "$stray.now" ] || git --literal-pathspecs reset --quiet --pathspec-from-file="$stray.now"
      git ls-files -z --others --modified --exclude-standard .opc/debt .opc/accepted | git update-index --add --remove -z --stdin
      if git diff --cached --quiet; then exit 0; fi
      before=$(git rev-parse --quiet --verify HEAD || true)
      git commit --quiet --file=- >&2 || { git reset --quiet; exit 1; }
      test "$(git rev-parse HEAD)" != "$before" || { echo "git made no commit." >&2; exit 1; }
      git log -1 --no-show-signature --format='%h %s'
    env:
      OPC_LEAVE_UNTRACKED: "1"
    stdin: ${{ steps.refused?.output ?? inputs.message }}
    timeout: ${{ vars.verify_timeout }}
    on:
      fail: { goto: whole-branch, max: 2 }
result: ${{ steps.commit.stdout.trim() }}
