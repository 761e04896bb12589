flow: main
answers:
  sub/build: { blocked: No database }
  sub/build/strategist: [{ approach: Use SQLite }, { summary: Only the owner has the password, wall: blocked }]
expect:
  calls: { sub/build: 2, sub/tests: 0 }
  prompts: { explain: Only the owner has the password }
