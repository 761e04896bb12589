steps:
  - { id: build, agent: coder, prompt: Build it }
  - { id: confirm, ask: Go on to the tests? }
  - id: test
    run: make test
    on:
      fail: { goto: build, max: 2, exhausted: report }
      pass: end
  - { id: report, agent: thinker, prompt: Say what went wrong }
