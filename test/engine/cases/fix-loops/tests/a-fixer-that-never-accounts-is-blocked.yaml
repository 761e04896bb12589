flow: main
answers:
  test: { code: 1 }
  test/fix: { resolutions: [{ finding: 2, status: fixed, note: Done }] }
expect:
  status: waiting
  waiting: { test: blocked }
  calls: { test/fix: 3, test: 1 }
  prompts: { test/fix: There is no finding 2 }
