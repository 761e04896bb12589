rules:
  - id: no-debugger
    content: "\bdebugger\b"
    action: warn
