flow: main
answers:
  sub/secure/audit: { code: 1 }
expect: { waiting: sub/secure, calls: { explain: 0 } }
