description: A number that stays within the threshold leaves the release in place.
flow: deploy-watch
inputs: { threshold: 2 }
vars: { test: npm test, measure: ./measure.sh, deploy: ./deploy.sh }
answers:
  commits: { stdout: { release: b2b2b2b, good: a1a1a1a } }
  before/command: { stdout: "1" }
  approve: approve
  after/command: { stdout: "2" }
expect:
  status: done
  result: { deployed: b2b2b2b, before: 1, after: 2 }
