description: A cancelled check is neither a pass nor work for a fixer.
flow: pr-checks
inputs: { repository: { host: github.com, name: acme/shop }, commit: c1, base: main }
answers:
  look: { stdout: { checks: [{ name: lint, state: passed }, { name: test, state: stopped }] } }
expect:
  status: failed
  findings: [test was cancelled]
