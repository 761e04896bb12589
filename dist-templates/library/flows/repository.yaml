description: Part of `deliver` and `issue`. Finds the repository on its forge, and fails unless you can push to it.
state:
  remote: { type: string, default: "" }
steps:
  - id: git
    run: |
      remotes=$(git remote --verbose)
      [ -n "$remotes" ] || { echo "It has no remote. Add one with: git remote add origin URL"; exit 1; }
      git var GIT_COMMITTER_IDENT >/dev/null
      for name in MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply; do
        [ ! -e "$(git rev-parse --git-path "$name")" ] || { echo "Finish or abort what git status shows as in progress."; exit 1; }
      done
      git remote --verbose | awk '$3 == "(push)" { sub(/(\.git)?\/?$/, "", $2); gsub(/.*@/, "", $2); print $1, tolower($2) }'
    message: Nothing can be delivered from this git repository.
    idempotent: true
    on: &refuse { fail: abort, blocked: abort }

  - id: forge
    run: ${{ vars.forge_repository }}
    output: { url: string, host: string, name: string, base: string, writable: boolean, method: string }
    message: Could not ask the forge about this repository. For GitHub, install gh (https://cli.github.com) and run `gh auth login`.
    idempotent: true
    retry: { max: 60, delay: "${{ vars.forge_poll }}", when: "${{ vars.forge_busy }}" }
    on: *refuse

  - id: writable
    assert: steps.forge.output.writable
    message: |
      You have no write access to ${{ steps.forge.output.name }}, and work cannot be delivered to it from a fork.
      If you meant another repository, name it with `gh repo set-default`.
    on:
      fail: abort

  - id: remote
    set:
      remote: >-
        ${{ steps.git.stdout.split('\n')
          .find((line) => line.replaceAll(':', '/').endsWith(`/${steps.forge.output.name.toLowerCase()}`))?.split(' ')[0] ?? '' }}
  - id: has-remote
    assert: state.remote != ''
    message: No git remote pushes to ${{ steps.forge.output.url }}. Add one, or correct its address with `git remote set-url`.
    on:
      fail: abort
result: "${{ { ...steps.forge.output, remote: state.remote } }}"
