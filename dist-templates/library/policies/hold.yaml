description: Only the holder of a piece of work, claimed with `--subject`, may push it or open a pull request for it.
rules:
  - id: holder-pushes
    command: git push
    unless: [-n, --dry-run, -h, --help]
    action: holder-only
    reason: &claimed Someone else has claimed this work, and only they hand it in.
    examples:
      match: [git push, git push -u origin HEAD, git commit -am done && git push origin main]
      ignore: [git push --dry-run, git pull, git stash push]

  - id: holder-opens-pull-requests
    command: [gh pr create, gh pr new, gh pr ready, gh pr merge, glab mr create, glab mr merge]
    unless: [--dry-run, --help]
    action: holder-only
    reason: *claimed
    examples:
      match: [gh pr create --fill, gh pr merge 12 --squash, glab mr create]
      ignore: [gh pr view 12, gh pr list, gh pr checks]

  - id: holder-uses-pull-request-tools
    tool: [mcp__*__create_pull_request, mcp__*__merge_pull_request]
    action: holder-only
    reason: *claimed
    examples:
      match: mcp__github__create_pull_request
      ignore: mcp__github__list_pull_requests
