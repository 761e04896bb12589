flow: main
answers:
  try/look/uses/web: { blocked: It exited with 1. }
expect: { status: waiting, waiting: { try/look: blocked }, calls: { try/look: 0 } }
