description: A rejected scope, unnumbered requirements and an unclaimed requirement each go back to their stage.
flow: staged
inputs: { task: Let people export their notes }
vars: { test: npm test }
answers:
  has-code: { stdout: notes.js }
  assess/sign-off: approve
  invariants: { stdout: "- INV-1: Notes stay on the device. `/upload/`\n" }
  interview/prepare:
    output:
      questions: [&question { question: Which formats?, assumption: Markdown }, *question, *question]
      tier: functional
  interview/answer: { output: { done: Every note is in one file, verified: Count them, quality: It opens anywhere } }
  gaps: { stdout: "No interface in contract.md serves REQ-2.\n" }
  retrospective/by-hand: approve
  sign-off: [{ choice: reject, note: Leave out PDF }, approve]
  numbered: [{ code: 1, stdout: No requirement is numbered }, { stdout: "REQ-1\nREQ-2\nREQ-2\n" }]
  listed:
    - { code: 1, stdout: No card is numbered }
    - { stdout: "CARD-1\nREQ-1\n" }
    - { stdout: "CARD-1\nREQ-1\nREQ-2\n" }
  read:
    - output: { cards: [] }
    - output: { cards: [{ id: CARD-1, text: Export, requirements: [REQ-1, REQ-2], files: [export.js] }] }
    - output: { cards: [{ id: CARD-1, text: Export, requirements: [REQ-1], files: [export.js] }] }
    - output: { cards: [{ id: CARD-1, text: Export, requirements: [REQ-1, REQ-2], files: [export.js] }] }
  build/card/triage: { output: { areas: [] } }
expect:
  status: done
  calls: { research/draft: 1, scope/draft: 2, requirements/draft: 2, cards/draft: 3, retrospective/draft: 0 }
  findings: No interface in contract.md serves REQ-2.
  prompts:
    research/draft: Every note is in one file
    build/card/build: Notes stay on the device
    scope/draft: Leave out PDF
    read: [is missing from your answer, a requirement that the file does not name]
    cards/draft: No card claims REQ-2.
