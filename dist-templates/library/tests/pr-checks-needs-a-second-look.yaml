description: Checks that are never the same twice are no pass, though each has passed.
flow: pr-checks
inputs: { repository: { host: github.com, name: acme/shop }, commit: c1, base: main }
answers:
  look:
    - &one { stdout: { checks: [{ name: lint, state: passed }] } }
    - &two { stdout: { checks: [{ name: lint, state: passed }, { name: test, state: passed }] } }
    - *one
    - *two
    - *one
    - *two
    - *one
    - *two
    - *one
    - *two
    - *one
expect:
  status: failed
  findings: [The checks keep changing]
