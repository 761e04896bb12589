description: One observer is enough for a critical flag.
flow: ux
inputs: { task: Keep a list }
vars: { serve: npm start }
answers:
  visual/browser:
    { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  observers[2]/use:
    {
      output:
        {
          flags: [{ flag: lorem-ipsum, stage: opening, seen: At the top }],
          trust: [],
          friction: [],
          fit: at,
          reasoning: &why I could add an item at once and I would come back.,
        },
    }
  observers/use: { output: { flags: [], trust: [], friction: [], fit: at, reasoning: *why } }
expect:
  waiting: grade
  calls: { mend/implement: 2 }
  prompts: { mend/implement: Rework }
