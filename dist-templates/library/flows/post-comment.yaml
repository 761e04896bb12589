description: Part of `deliver` and `issue`. Posts an agent's words as a comment, once, even across a crash.
inputs:
  repository: { fields: { host: string, name: string }, description: What the flow `repository` gives. }
  number: { type: integer, description: The number of the issue or pull request. }
  text: { type: string, description: What to say. }
  mark: { type: string, pattern: '^[\w =/+-]+$', description: Hidden words by which the comment is known again. }
  thread: { type: string, default: "", description: The review thread to reply in. }
  pull: { type: boolean, default: false, description: Whether it is a pull request. }
steps:
  - id: post
    run: |
      # An earlier try may have reached the forge without its answer getting back.
      if grep -qsxF "$MARK" "$OPC_ARTIFACTS/posted.txt"; then
        posted=$(set -e; exec </dev/null
        ${{ vars.forge_comments }}
        [ -n "$THREAD" ] || exit 0
        ${{ vars.forge_reviews }}
        )
        case $posted in (*" opc $MARK "*) exit 0 ;; esac
      fi
      printf '%s\n' "$MARK" >> "$OPC_ARTIFACTS/posted.txt"
      ${{ vars.forge_post }}
    env:
      HOST: ${{ inputs.repository.host }}
      REPO: ${{ inputs.repository.name }}
      NUMBER: ${{ inputs.number }}
      PULL: ${{ inputs.pull }}
      THREAD: ${{ inputs.thread }}
      MARK: ${{ inputs.mark }}
    # It is posted in your name. A zero-width space keeps it from calling anyone, or giving a bot a /command.
    stdin: |
      <!-- opc ${{ inputs.mark }} -->
      ${{ inputs.text.replace(/(?<![\w`])@(?=\w)|^[ \t]*(?=\/)/gm, '$&\u200b') }}

      <sub>Written by an agent, in opc run ${{ run.id }}.</sub>
    message: Could not post the comment.
    idempotent: true
    retry: { max: 60, delay: "${{ vars.forge_poll }}", when: "${{ vars.forge_busy }}" }
