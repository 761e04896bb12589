description: A project can change a grade.
flow: ux
inputs: { task: Keep a list }
vars: { serve: npm start, ux_grades: [lorem-ipsum=none] }
answers:
  visual/browser:
    { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  observers/use:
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
expect:
  calls: { mend: 0 }
