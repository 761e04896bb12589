steps:
  - findings: [{ severity: warning, problem: A slow page }]
    warnings: defer
  - id: settle
    gate: clean
    with:
      open: ${{ deferred }}
