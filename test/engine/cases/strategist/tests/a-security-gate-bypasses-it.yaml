flow: main
answers:
  secure/audit: { code: 127 }
expect: { status: waiting, waiting: { secure: blocked }, calls: { secure/strategist: 0 } }
