description: Each role reads the others' views, and a real difference needs no devil's advocate.
flow: discuss
inputs: { task: SQLite or files? }
answers:
  views/view:
    { output: { observations: [One writer], approach: Use SQLite, risks: [], questions: [], irreversible: false } }
  views[1]/view:
    { output: { observations: [One writer], approach: Keep the files, risks: [], questions: [], irreversible: false } }
  replies/reply: { output: { differences: [] } }
  replies[2]/reply: { output: { differences: [Files are easier to test] } }
  sum-up:
    {
      output:
        {
          agreed: [One writer],
          settled: [],
          open: [Backups],
          decision: Use SQLite,
          criteria: [It starts, It saves, It migrates],
        },
    }
expect:
  calls: { challenge: 0 }
  prompts:
    replies[0]/reply: "The engineer would: Keep the files"
    sum-up: "The test-designer: Files are easier to test"
