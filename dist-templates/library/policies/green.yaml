description: An agent cannot commit, or end a turn in which it changed files, until `verify` passes on those files.
rules:
  - id: green-commit
    command: git commit
    unless: [--dry-run, -h, --help]
    require: verify
    examples:
      match: [git commit -m "Add a flag", git add -A && git commit --amend --no-edit, git -C . commit -am wip]
      ignore: [git commit --dry-run, git log --grep commit, git show HEAD, echo "git commit"]

  - id: done-means-green
    event: stop
    require: verify
