steps:
  - { id: plan, agent: reader, prompt: Plan, output: { size: integer } }
  - id: build
    agent: coder
    prompt: Build ${{ steps.plan.output.size }} parts
  - { id: test, run: make test, on: { fail: { goto: build, max: 1 } } }
  - { id: publish, run: make publish }
