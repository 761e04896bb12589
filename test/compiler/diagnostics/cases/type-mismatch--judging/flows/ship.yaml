steps:
  - id: look
    review: reader
    output: { flags: [string] }
    expect: [{ that: output.flag.length > 0 }]
  - findings: steps.look.output.flatMap((answer) => answer.flags)
  - findings: "steps.look.output.map((answer) => ({ severity: 'high', problem: answer.flags.join() }))"
  - review: reader
    expect: [{ that: output.ran }]
  - { id: size, ask: How many?, output: { count: integer } }
  - assert: steps.size.output.count.trim() != ''
  - { ask: Which?, options: [a, b], output: { why: string } }
  - { ask: Anything?, output: {} }
