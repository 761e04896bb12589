description: Observers start only once the measurements pass. Two warnings are within what polished allows.
flow: ux
inputs: { task: Keep a list }
vars: { serve: npm start }
answers:
  visual/browser:
    - {
        stdout:
          {
            findings: [{ severity: warning, problem: The text is 9 px }],
            pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }],
          },
      }
    - { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  observers/use:
    {
      output:
        {
          flags:
            [
              { flag: no-empty-state, stage: opening, seen: At the top },
              { flag: default-favicon, stage: opening, seen: At the top },
            ],
          trust: [],
          friction: [],
          fit: at,
          reasoning: &why I could add an item at once and I would come back.,
        },
    }
expect:
  calls: { mend/implement: 1, observers/use: 3 }
  prompts: { mend/implement: The text is 9 px }
