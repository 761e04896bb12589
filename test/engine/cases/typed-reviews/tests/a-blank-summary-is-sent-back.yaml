flow: plain
answers:
  look: [{ summary: " " }, { summary: Read it all. }]
expect: { result: [], calls: { look: 2 }, prompts: { look: '"summary" is blank' } }
