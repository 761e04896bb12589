description: The commonest fit counts, in the first round only.
flow: ux
inputs: { task: Keep a list }
vars: { serve: npm start }
answers:
  visual/browser:
    { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  observers[0]/use:
    {
      output:
        {
          flags: [],
          trust: [],
          friction: [],
          fit: above,
          reasoning: &why I could add an item at once and I would come back.,
        },
    }
  observers/use: { output: { flags: [], trust: [], friction: [], fit: below, reasoning: *why } }
expect:
  calls: { mend/implement: 1 }
  prompts: { mend/implement: short of polished }
