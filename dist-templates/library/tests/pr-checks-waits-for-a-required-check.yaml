description: Checks that have passed do not count while a required one has not appeared.
flow: pr-checks
inputs: { repository: { host: github.com, name: acme/shop }, commit: c1, base: main }
answers:
  required: { stdout: e2e }
  look:
    - &early { stdout: { checks: [{ name: lint, state: passed }] } }
    - *early
    - *early
    - {
        stdout:
          { checks: [{ name: lint, state: passed }, { name: e2e, state: passed }, { name: docs, state: skipped }] },
      }
expect:
  calls: { look: 5 }
  result: { failed: [], passed: [lint, e2e], skipped: [docs] }
