steps:
  - id: inner
    flow: part
result: ${{ steps.inner.output }}
