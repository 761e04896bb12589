flow: main
answers:
  sub/tests: { code: 1, stdout: 1 failing }
expect:
  path: [sub, sub/build, sub/tests, sub/build, sub/tests, explain]
  prompts: { explain: [has been taken as often as it may be, 1 failing] }
