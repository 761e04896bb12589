description: Uncommitted changes could not be reverted, so they are not deployed.
flow: deploy-watch
inputs: { threshold: 2 }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  commits: { code: 1, stdout: Commit these changes first }
expect:
  status: failed
  path: [commits]
