strategist: thinker
steps:
  - { id: sub, flow: part, on: { pass: end, halt: explain } }
  - id: explain
    agent: reader
    prompt: Given up. ${{ steps.sub.findings.map((it) => it.problem).join(' | ') }}
