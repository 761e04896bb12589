steps:
  - id: look
    review: [reader, thinker]
    severity: suggestion
    output: { score: integer }
result: ${{ steps.look.output?.length ?? 'none' }}
