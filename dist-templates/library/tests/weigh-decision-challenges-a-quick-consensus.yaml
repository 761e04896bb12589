description: When nobody differs, the devil's advocate is heard before the summing up.
flow: weigh-decision
inputs: { task: Should we move to SQLite? }
answers:
  discuss/views/view:
    { output: { observations: [One writer], approach: Use SQLite, risks: [], questions: [], irreversible: false } }
  discuss/replies/reply: { output: { differences: [] } }
  discuss/challenge:
    output:
      {
        challenges:
          [{ assumption: There is one writer, failure: Two jobs overlap, convinced_by: A lock, alternative: Files }],
      }
  discuss/sum-up:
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
  calls: { discuss/views/view: 3, discuss/replies/reply: 3, discuss/challenge: 1 }
  prompts: { discuss/sum-up: [Nobody differed, Two jobs overlap] }
