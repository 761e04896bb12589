steps:
  - run: npm test
---
steps:
  - run: npm run lint
