flow: main
answers:
  ready/lint: { code: 1, stdout: "[]" }
expect: { status: failed }
