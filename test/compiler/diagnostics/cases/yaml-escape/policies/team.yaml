rules:
  - id: no-debugger
    content: "debugger\s*;"
    action: warn
