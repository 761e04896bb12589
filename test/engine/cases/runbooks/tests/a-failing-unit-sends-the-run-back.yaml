flow: main
inputs: { task: Add a flag }
answers:
  make/write: { summary: Added --fast }
  prove/look: [{ findings: [{ severity: critical, problem: Ignored flag, why: w, fix: f }] }, { findings: [] }]
expect:
  status: done
  calls: { make/write: 2 }
  prompts:
    make/write: [Add a flag Keep it small., Ignored flag]
    prove/look: [Added --fast, Add a flag]
