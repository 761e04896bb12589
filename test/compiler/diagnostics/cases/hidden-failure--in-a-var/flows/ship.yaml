steps:
  - run: ${{ vars.test }}
