steps:
  - run: ${{ vars.deploy }}
