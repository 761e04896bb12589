description: An observer who saved nothing has not looked.
flow: ux
inputs: { task: Keep a list }
vars: { serve: npm start }
answers:
  visual/browser:
    { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  observers/use:
    {
      output:
        {
          flags: [],
          trust: [],
          friction: [],
          fit: at,
          reasoning: &why I could add an item at once and I would come back.,
        },
    }
  observers[1]/record: { findings: [{ severity: critical, problem: No files }] }
expect:
  waiting: observers[1]/record
