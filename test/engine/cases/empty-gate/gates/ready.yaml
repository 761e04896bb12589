checks:
  - run: ${{ vars.smoke }}
