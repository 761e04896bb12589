flow: again
answers:
  tests: { code: 1 }
expect: { waiting: tests, calls: { build: 2 }, prompts: { build: 1 critical finding is open } }
