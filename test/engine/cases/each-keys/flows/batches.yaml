steps:
  - {
      id: all,
      each: [a, b, c, d],
      concurrency: 2,
      fail-fast: true,
      steps: [{ id: build, run: make }],
      on: { fail: end },
    }
