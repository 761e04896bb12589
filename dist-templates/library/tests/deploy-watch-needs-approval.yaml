description: Nothing is deployed when the person says no.
flow: deploy-watch
inputs: { threshold: 2 }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  commits: { stdout: { release: b2b2b2b, good: a1a1a1a } }
  before/command: { stdout: "1" }
  approve: reject
expect:
  status: failed
  calls: { deploy: 0 }
