inputs:
  who: string
steps:
  - gate: ${{ inputs.who }}
