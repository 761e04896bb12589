description: A number past the threshold gets a revert and a second deploy, and the run fails.
flow: deploy-watch
inputs: { threshold: 2 }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  commits: { stdout: { release: b2b2b2b, good: a1a1a1a } }
  before/command: { stdout: "1" }
  approve: approve
  after/command: { stdout: "2.5" }
expect:
  status: failed
  calls: { revert/commit: 1, revert/redeploy: 1 }
  findings: [b2b2b2b was reverted]
