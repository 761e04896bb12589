description: Cases that leave out an acceptance criterion are sent back.
flow: test-design
inputs: { task: Add a --dry-run flag, context: "OUT-1: Nothing is deleted. OUT-2: The files are listed." }
answers:
  design:
    - output: { cases: [{ steps: Run it, expected: Nothing is deleted, covers: [OUT-1] }] }
    - output: { cases: [{ steps: Run it, expected: Files are listed and kept, covers: [OUT-1, OUT-2] }] }
expect:
  status: done
  calls: { design: 2 }
