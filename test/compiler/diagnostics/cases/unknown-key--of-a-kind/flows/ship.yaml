steps:
  - agent: coder
    needs: [plan]
