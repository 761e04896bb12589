steps:
  - { id: look, review: reader, on: { fail: end } }
result: ${{ steps.look.findings.map((finding) => `${finding.severity} ${finding.problem}`) }}
