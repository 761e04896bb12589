description: Checks that were all skipped prove nothing.
flow: pr-checks
inputs: { repository: { host: github.com, name: acme/shop }, commit: c1, base: main }
answers:
  look: { stdout: { checks: [{ name: test, state: skipped }] } }
expect:
  status: failed
  findings: [No check has passed]
