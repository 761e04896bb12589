description: A card that touches sign-in must be shown to work, and pass the security gate, and then a person.
flow: card
inputs: { id: CARD-1, card: Add sign-in, files: ["src/**"] }
vars: { test: npm test }
answers:
  works:
    - { findings: [{ severity: critical, problem: The log shows no sign-in, why: It is unproved, fix: Sign in }] }
    - { findings: [] }
  triage: { output: { areas: [sign-in] } }
  secure/logic/security:
    - {
        findings:
          [
            {
              severity: critical,
              problem: The session is made before the check,
              why: Anyone gets in,
              fix: Check first,
            },
          ],
      }
    - { findings: [] }
  approve: [{ choice: reject, note: Expire the session }, approve]
expect:
  status: done
  calls: { build: 3, second-vendor: 1 }
  prompts:
    { build: [The log shows no sign-in, The session is made before the check], second-vendor: Expire the session }
