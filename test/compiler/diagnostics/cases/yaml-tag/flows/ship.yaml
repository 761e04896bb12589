inputs: { draft: boolean, ready: boolean }
steps:
  - if: !inputs.draft && inputs.ready
    run: npm test
