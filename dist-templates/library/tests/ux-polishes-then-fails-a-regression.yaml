description: Three warnings are one too many, and a single one fails if it is new.
flow: ux
inputs: { task: Keep a list }
vars: { serve: npm start }
answers:
  visual/browser:
    { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  observers[0]/use:
    - {
        output:
          {
            flags:
              [
                { flag: no-empty-state, stage: opening, seen: At the top },
                { flag: default-favicon, stage: opening, seen: At the top },
                { flag: auth-before-value, stage: opening, seen: At the top },
              ],
            trust: [],
            friction: [],
            fit: at,
            reasoning: &why I could add an item at once and I would come back.,
          },
      }
    - {
        output:
          {
            flags: [{ flag: no-loading-feedback, stage: opening, seen: At the top }],
            trust: [],
            friction: [],
            fit: at,
            reasoning: *why,
          },
      }
    - {
        output:
          {
            flags: [{ flag: no-loading-feedback, stage: opening, seen: At the top }],
            trust: [],
            friction: [],
            fit: at,
            reasoning: *why,
          },
      }
  observers/use: { output: { flags: [], trust: [], friction: [], fit: at, reasoning: *why } }
expect:
  calls: { mend/implement: 2 }
  prompts: { mend/implement: [Polish it, no-loading-feedback is new since the last round] }
