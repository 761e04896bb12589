steps:
  - { id: deploy, run: ./deploy.sh, retry: { max: 2, delay: 10m } }
  - { id: check, gate: [{ id: tests, run: npm test, retry: 1 }] }
