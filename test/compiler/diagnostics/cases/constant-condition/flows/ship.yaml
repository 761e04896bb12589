inputs:
  files: [string]
steps:
  - if: inputs.files
    run: npm test
