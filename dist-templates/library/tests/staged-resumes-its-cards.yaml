description: With `resume` the documents stay, and only open cards are built. One whose check was skipped is not done.
flow: staged
inputs: { task: Let people export their notes, resume: true, kind: cli }
vars: { test: npm test }
answers:
  numbered: { stdout: "REQ-1\n" }
  listed: { stdout: "CARD-1\nCARD-2\nREQ-1\n" }
  read:
    output:
      cards:
        - { id: CARD-1, text: Export, requirements: [REQ-1], files: [export.js] }
        - { id: CARD-2, text: Import, requirements: [], files: [import.js] }
  status: { stdout: "CARD-1\n" }
  build/card/works: { blocked: The command does not start }
  build/card/triage: { output: { areas: [] } }
  retrospective/by-hand: approve
halts: { "build[1]/card/works": skip }
expect:
  calls: { research: 0, cards: 0, "build[0]/card": 0 }
  prompts: { build/card/build: ["The card before it, CARD-1, covered export.js", the installed command] }
  result: Built CARD-1, CARD-2 (held by debt). The documents are in docs/delivery/.
