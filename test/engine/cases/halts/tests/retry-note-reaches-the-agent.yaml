flow: main
answers:
  plan: { output: { size: 2 } }
  build: [{ blocked: No database }, { summary: Built }]
halts:
  build: { choice: retry, note: The database is up now }
expect: { status: done, prompts: { build: The database is up now } }
