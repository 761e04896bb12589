description: An irreversible choice is challenged even after a real debate.
flow: discuss
inputs: { task: Drop the old table? }
answers:
  views/view:
    { output: { observations: [One writer], approach: Drop it, risks: [], questions: [], irreversible: true } }
  replies/reply: { output: { differences: [Not before a backup] } }
  challenge: { output: { challenges: [] } }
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
  calls: { challenge: 1 }
