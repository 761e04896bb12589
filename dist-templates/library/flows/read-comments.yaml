description: Part of `deliver` and `issue`. Reads the comments of an issue or a pull request, and finds out whose authors have write access.
inputs:
  repository: { fields: { host: string, name: string }, description: What the flow `repository` gives. }
  number: { type: integer, description: The number of the issue or pull request. }
  pull: { type: boolean, default: false, description: Whether it is a pull request. }
  author: { type: string, default: "", description: One more user whose access to look up. }
steps:
  - id: list
    run: |
      comments=$(set -e
      ${{ vars.forge_comments }}
      [ "$PULL" = true ] || exit 0
      ${{ vars.forge_reviews }}
      )
      printf '{"comments":[%s]}\n' "$(printf '%s\n' "$comments" | paste -s -d , -)"
    env: &place
      HOST: ${{ inputs.repository.host }}
      REPO: ${{ inputs.repository.name }}
      NUMBER: ${{ inputs.number }}
      PULL: ${{ inputs.pull }}
    output:
      comments:
        - fields: { id: string, author: string, body: string, thread: string?, location: string? }
    message: Could not read the comments.
    idempotent: true
    retry: &patiently { max: 60, delay: "${{ vars.forge_poll }}", when: "${{ vars.forge_busy }}" }

  # A badge such as "member" or "collaborator" does not mean write access, so the forge is asked about each author.
  - id: writers
    run: |
      sort -u | while IFS= read -r LOGIN; do
        [ -n "$LOGIN" ] || continue
        export LOGIN
        writes=$(set -e; exec </dev/null
        ${{ vars.forge_can_write }}
        )
        [ "$writes" != true ] || printf '%s\n' "$LOGIN"
      done
    env: *place
    stdin: |
      ${{ [inputs.author, ...steps.list.output.comments.map((it) => it.author)].join('\n') }}
    message: Could not find out who has write access.
    idempotent: true
    retry: *patiently
result:
  comments: ${{ steps.list.output.comments.filter((it) => it.body.trim() != '') }}
  writers: ${{ steps.writers.stdout.split('\n').filter((login) => login != '') }}
