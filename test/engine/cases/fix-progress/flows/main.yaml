steps:
  - { id: build, agent: coder }
  - { id: tests, run: npm test, fix: { agent: coder, max: 9 } }
