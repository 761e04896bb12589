steps: [{ id: write, agent: coder }]
