flow: busy
answers:
  ask: [{ code: 1, stderr: Rate limit exceeded }, { code: 1, stderr: Not found }, { code: 0 }]
expect: { waiting: ask, calls: { ask: 2 }, findings: "The service said no.\nNot found" }
