steps:
  - run: npm test
    fix:
      agent: coder
      max: ${{ vars.tries }}
