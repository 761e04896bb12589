steps:
  - id: look
    agent: reader
    output:
      pages: [{ fields: { url: string, status: integer } }]
  - id: grade
    findings: >-
      steps.look.output.pages.filter((page) => page.status >= 300)
        .map((page) => ({ severity: page.status >= 400 ? 'critical' : 'warning', problem: page.url }))
    on: { fail: end }
result: ${{ steps.grade.verdict }}
