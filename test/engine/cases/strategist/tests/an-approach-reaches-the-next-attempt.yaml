flow: main
answers:
  sub/build: [{ blocked: The table is locked }, { summary: Done }]
  sub/build/strategist: { approach: Build it concurrently }
expect:
  status: done
  path: [sub, sub/build, sub/look, secure]
  prompts: { sub/build: Build it concurrently, sub/build/strategist: [The table is locked, Add the index] }
