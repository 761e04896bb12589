attach: extended
checks:
  - id: look
    review: reader
    output: { ran: boolean }
    expect: [{ that: output.ran }]
