flow: plain
answers:
  look: [{ findings: [{ severity: critical, problem: A leak }] }, { findings: [] }]
expect: { result: [critical A leak], calls: { look: 2 } }
