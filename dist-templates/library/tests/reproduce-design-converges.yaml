description: A good score does not excuse a major difference, nor a failed rubric.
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
    - {
        stdout:
          {
            findings: [{ severity: warning, problem: The text is 9 px }],
            pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }],
          },
      }
    - { stdout: { findings: [], pages: [{ url: "http://127.0.0.1:3000/", screenshots: [page-1-1440.png] }] } }
  compare:
    - {
        output:
          {
            score: 4.5,
            differences:
              [{ region: Header, property: colour, expected: blue, actual: red, severity: major, fix: Use blue }],
            rubric: [],
          },
      }
    - { output: { score: 4.5, differences: [], rubric: [{ aspect: spacing, problem: Cramped }] } }
    - {
        output:
          {
            score: 4,
            differences:
              [{ region: Header, property: colour, expected: blue, actual: red, severity: minor, fix: Use blue }],
            rubric: [],
          },
      }
expect:
  calls: { build/implement: 4 }
  prompts: { build/implement: [The text is 9 px, "is red, and should be blue", Cramped], compare: page-1-1440.png }
