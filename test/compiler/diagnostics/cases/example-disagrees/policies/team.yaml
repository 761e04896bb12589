rules:
  - id: no-force-push
    command: git push
    flags: [--force]
    action: deny
    reason: A force push can erase other people's commits.
    examples:
      match: [git push -f]
