flow: plain
answers:
  look:
    - summary: ""
      findings:
        - { severity: critical, problem: A leak, location: "a.js:1", why: w, fix: f }
        - { severity: critical, problem: A race, location: "a.js:2", why: w, fix: f }
        - { severity: warning, problem: Vague }
    - findings:
        - { severity: critical, problem: The file leaks, location: "a.js:1", why: w, fix: f }
        - { severity: suggestion, problem: A race, location: "a.js:2" }
        - { severity: warning, problem: Precise, why: w, fix: f }
expect:
  result: [critical The file leaks, critical A race, warning Precise, suggestion A race]
