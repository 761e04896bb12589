steps:
  - { id: plan, flow: part }
  - { id: pick, ask: Which way?, options: [quick, careful] }
  - { id: build, agent: coder, prompt: Go }
  - { id: check, review: reader }
