inputs:
  size: integer
steps:
  - if: ${{ inputs.size }} > 3
    run: npm test
