steps:
  - { id: build, phase: Build, agent: coder, prompt: Go }
  - { id: test, run: make test }
  - { id: ship, phase: Ship, run: make ship }
