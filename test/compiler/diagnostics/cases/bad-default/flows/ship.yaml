inputs:
  size: { enum: [small, large], default: medium }
steps:
  - run: npm test
