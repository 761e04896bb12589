description: The first attempt uses a raw colour, and the fix replaces it with a token.
flow: build
inputs: { task: Add a style for a delete button }
answers:
  implement:
    summary: Added .delete
    write:
      styles/delete.css: |
        .delete {
          background: #c62828;
        }
  # `opc test` runs no command, so it needs to be told what the check finds. `opc run --scenario` runs the real one.
  verify/design-tokens/colours:
    - stdout: [{ severity: warning, problem: "#c62828 is a raw colour." }]
    - stdout: []
  verify/fix:
    summary: Used the token
    write:
      styles/delete.css: |
        .delete {
          background: var(--danger);
        }
expect:
  status: done
  calls: { verify/fix: 1 }
