version: 1
vars:
  test: npm test; echo done
