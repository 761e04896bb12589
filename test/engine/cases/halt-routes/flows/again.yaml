steps:
  - { id: build, agent: coder }
  - { id: tests, run: make test, on: { halt: { goto: build, max: 1 } } }
