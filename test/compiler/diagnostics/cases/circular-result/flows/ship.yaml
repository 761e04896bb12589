steps:
  - id: round
    steps:
      - run: npm test
    result: ${{ [steps.round?.output] }}
    on: { fail: round }
