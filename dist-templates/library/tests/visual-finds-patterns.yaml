description: The patterns of the checklist need no agent.
flow: visual
inputs: { pages: ["http://127.0.0.1:3000/"], checklist: true }
answers:
  browser:
    {
      stdout:
        {
          findings: [],
          pages:
            [
              {
                url: "http://127.0.0.1:3000/",
                screenshots: [page-1-1440.png],
                copy: "Done 🎉 {{ name }} 3 Webhooks",
                comments: [TODO from the mock],
                gradients: [{ tag: input, region: input }],
              },
            ],
        },
    }
expect:
  status: failed
  calls: { judge: 0 }
  findings: [the emoji, a raw template, '"webhook"', a leftover comment, a gradient on input]
