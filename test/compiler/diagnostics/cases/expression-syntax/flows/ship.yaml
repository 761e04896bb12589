inputs: { draft: boolean, small: boolean }
steps:
  - if: inputs.draft and inputs.small
    run: npm test
