steps:
  - id: test
    run: make test
    fix: { agent: coder, max: 7, patience: 2 }
result: ${{ steps.test.rounds }}
