flow: main
answers:
  test: { code: 1 }
  test/fix: { resolutions: [{ finding: 1, status: blocked, note: Needs a licence key }] }
expect: { status: waiting, waiting: { test: blocked }, calls: { test: 1 } }
