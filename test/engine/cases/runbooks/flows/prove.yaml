inputs: { context: string? }
steps:
  - id: look
    review: reader
    prompt: ${{ inputs.context ?? '' }}
