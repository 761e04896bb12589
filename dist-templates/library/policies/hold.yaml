description: Only the holder of a piece of work, claimed with `--subject`, may push it or open a pull request for it.
rules:
  - id: holder-pushes
    command: git push
    unless: [-n, --dry-run]
    action: holder-only
    reason: &claimed Someone else has claimed this work, and only they hand it in.
    examples:
      match: [git push, git push -u origin HEAD, git commit -am done && git push origin main]
      ignore: [git push --dry-run, git pull, git stash push]

  - id: holder-opens-pull-requests
    command: [gh pr create, gh pr ready, gh pr merge, glab mr create, glab mr merge]
    action: holder-only
    reason: *claimed
    examples:
      match: [gh pr create --fill, gh pr merge 12 --squash, glab mr create]
      ignore: [gh pr view 12, gh pr list, gh pr checks]
