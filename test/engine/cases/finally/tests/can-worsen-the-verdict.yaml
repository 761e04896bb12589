flow: main
answers:
  work/finally/tell: { summary: Told. }
  work/finally/down: { code: 1 }
expect: { status: failed, calls: { publish: 0 }, findings: [make down] }
