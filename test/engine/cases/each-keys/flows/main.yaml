inputs:
  names: { type: [string], default: [a, b, c] }
steps:
  - id: all
    each: inputs.names
    fail-fast: true
    key: item
    steps: [{ id: build, run: make }]
    result: ${{ item }}
    on: { fail: { goto: all, max: 1 } }
result: ${{ steps.all.output }}
