version: 1
vars:
  runner: npm
  test: ${{ vars.runner }} test
