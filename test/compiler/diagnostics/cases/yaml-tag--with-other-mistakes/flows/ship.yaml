inputs: { draft: boolean }
steps:
  - if: !inputs.draft
    run: npm test
  - agent: coder
    prompt: Note: keep it small
  - agent: codr
