steps:
  - run: ${{ vars.tests }}
