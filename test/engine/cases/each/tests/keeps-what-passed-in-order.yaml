flow: main
answers:
  all[0]/look:
    {
      findings:
        [{ severity: warning, problem: First, why: w, fix: f }, { severity: warning, problem: Shared, why: w, fix: f }],
    }
  all[1]/look: { findings: [{ severity: critical, problem: Broken, why: w, fix: f }] }
  all[2]/look:
    {
      findings:
        [{ severity: warning, problem: Shared, why: w, fix: f }, { severity: warning, problem: Last, why: w, fix: f }],
    }
expect:
  status: done
  result: { passed: ["0:a", "2:c"], verdict: fail, deferred: [First, Shared, Last] }
  path: [all, "all[0]/look", "all[1]/look", "all[2]/look"]
