rules:
  - id: no-force-push
    action: none
