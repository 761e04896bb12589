description: A release that cannot be measured is neither passed nor reverted.
flow: deploy-watch
inputs: { threshold: 2 }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  commits: { stdout: { release: b2b2b2b, good: a1a1a1a } }
  before/command: { stdout: "1" }
  approve: approve
  after/command: { code: 7, stderr: Connection refused }
expect:
  status: waiting
  calls: { revert/commit: 0 }
