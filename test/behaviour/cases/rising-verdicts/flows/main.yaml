steps:
  - id: outer
    steps:
      - { id: inner, flow: part }
      - { id: after, run: make after }
    on: { fail: rescue, pass: end }
  - id: rescue
    agent: coder
    prompt: Mend ${{ steps.outer.findings.map(f => f.address).join() }}
