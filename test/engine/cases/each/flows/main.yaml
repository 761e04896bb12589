inputs:
  files: { type: [string], default: [a, b, c] }
steps:
  - id: all
    each: inputs.files
    as: file
    max: 3
    concurrency: 2
    steps:
      - id: look
        review: reader
        prompt: Look at ${{ file }}
        warnings: defer
        on: { fail: abort }
    result: ${{ index }}:${{ file }}
    on: { fail: next }
result:
  passed: ${{ steps.all.output }}
  verdict: ${{ steps.all.verdict }}
  deferred: ${{ deferred.map(f => f.problem) }}
