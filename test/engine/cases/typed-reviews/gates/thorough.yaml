checks:
  - id: look
    review: reader
    output: { ran: boolean }
    expect: [{ that: output.ran, message: Run the tests. }]
