rules:
  - id: publish
    command: npm publish
    action: ask
    reason: A release cannot be taken back.
