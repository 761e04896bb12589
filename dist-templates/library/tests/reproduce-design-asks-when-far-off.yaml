description: A score under 2 goes to a person at once.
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
    {
      output:
        {
          score: 1.5,
          differences:
            [{ region: Header, property: colour, expected: blue, actual: red, severity: major, fix: Use blue }],
          rubric: [],
        },
    }
  far-off: reject
expect:
  status: failed
  calls: { build/implement: 1 }
