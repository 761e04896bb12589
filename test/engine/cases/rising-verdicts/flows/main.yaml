steps:
  - id: outer
    steps:
      - { id: inner, flow: part }
      - { id: after, run: make after }
    on: { fail: rescue, pass: end }
  - id: rescue
    agent: coder
    prompt: Fix ${{ steps.outer.findings.map(f => f.address).join() }}
