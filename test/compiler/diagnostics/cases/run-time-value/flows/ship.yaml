inputs:
  who: string
steps:
  - agent: ${{ inputs.who }}
