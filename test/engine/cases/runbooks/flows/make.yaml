inputs: { task: string, guidance: string? }
steps:
  - id: write
    agent: coder
    prompt: ${{ inputs.task }} ${{ inputs.guidance ?? '' }}
