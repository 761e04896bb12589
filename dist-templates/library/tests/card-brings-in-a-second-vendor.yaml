description: After two failed repairs, the next goes to the second vendor.
flow: card
inputs: { id: CARD-1, card: Add sign-in, files: ["src/**"] }
vars: { test: npm test, second_vendors: [codex] }
answers:
  judge/scope:
    - &outside { findings: [{ severity: critical, problem: package.json is outside the card }] }
    - *outside
    - *outside
    - { findings: [] }
  triage: { output: { areas: [] } }
expect:
  status: done
  calls: { build: 3, second-vendor: 1, secure/logic/security: 0 }
  prompts: { second-vendor: package.json is outside the card }
