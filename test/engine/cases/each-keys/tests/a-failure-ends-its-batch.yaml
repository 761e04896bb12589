flow: batches
answers:
  all[1]/build: { code: 1 }
expect: { status: done, path: [all, "all[0]/build", "all[1]/build"] }
