description: If the number cannot be measured beforehand, nothing is deployed.
flow: deploy-watch
inputs: { threshold: 2 }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  commits: { stdout: { release: b2b2b2b, good: a1a1a1a } }
  before/command: { code: 7, stderr: Connection refused }
expect:
  status: failed
  calls: { deploy: 0 }
