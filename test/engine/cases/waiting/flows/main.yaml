steps:
  - wait: 2d
  - id: ci
    until: ./ci-state.sh
    every: 1m
    timeout: 2m
    output: { state: string }
result: ${{ steps.ci.output.state }}
