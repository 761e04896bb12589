inputs:
  note: string?
steps:
  - agent: coder
    prompt: Mind this. ${{ inputs.note }}
