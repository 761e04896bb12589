description: Checks that never finish are no pass.
flow: pr-checks
inputs: { repository: { host: github.com, name: acme/shop }, commit: c1, base: main }
answers:
  look: { code: 1 }
expect:
  status: failed
  findings: [still running]
