steps:
  - scan: pattern
    with:
      added: ['console\.log(', "\bdebugger"]
      removed: ${{ vars.guard }}
  - scan: pattern
    with: { files: src }
  - scan: pattern
    with: { add: TODO }
  - scan: pattern
    with: { added: "" }
  - scan: pattern
    with: { added: "${{ vars.banned }}" }
