flow: lenient
answers:
  all[0]/lint: { code: 1, stdout: Unused import }
  test: [{ code: 1 }, { code: 0 }]
expect:
  status: done
  calls: { "all[0]/lint": 1 }
  findings: [Unused import]
