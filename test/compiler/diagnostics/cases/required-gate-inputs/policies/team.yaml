rules:
  - id: green-commit
    command: git commit
    require: ready
