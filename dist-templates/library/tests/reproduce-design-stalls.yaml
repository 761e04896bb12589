description: Three rounds short of 4 go to a person, who is told of the stall.
flow: reproduce-design
inputs: { task: The shop, reference: shop.png }
vars: { serve: npm start }
answers:
  spec:
    {
      output:
        {
          layout: One column,
          colours: [{ use: text, value: "#111" }],
          type: [],
          regions: [{ name: Header, place: Top, content: Shop, style: Blue }],
        },
    }
  visual/browser:
    { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  compare:
    - {
        output:
          {
            score: 3.5,
            differences:
              [
                &minor {
                  region: Header,
                  property: colour,
                  expected: blue,
                  actual: red,
                  severity: minor,
                  fix: Use blue,
                },
              ],
            rubric: [],
          },
      }
    - { output: { score: 3.9, differences: [*minor], rubric: [] } }
    - { output: { score: 3.6, differences: [*minor], rubric: [] } }
expect:
  waiting: converged
  findings: [The work has stalled]
