description: It asks once, and the answer reaches the criteria's author and whoever builds.
flow: spec
inputs: { task: Make it better }
answers:
  write:
    output:
      outcomes: [{ outcome: The export takes under 2 seconds, verification: npm run bench }]
      constraints: [No new dependency]
      out_of_scope: [Import]
      questions: ["Which part?"]
  clarify: { output: { answers: The export is slow } }
expect:
  path: [write, clarify, clarified, write, check]
  prompts: { clarify: 1. Which part?, write: "They answered: The export is slow" }
