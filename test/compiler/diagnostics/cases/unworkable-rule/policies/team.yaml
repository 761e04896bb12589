rules:
  - id: no-force
    command: git push
    flags: [force]
    action: deny
    reason: Force hides what it overwrites.
