steps:
  - id: outer
    flow: ship
result: ${{ steps.outer.output }}
