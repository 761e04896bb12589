flow: undone
answers:
  all[1]/build: [{ code: 1 }, { code: 0 }]
expect: { status: done, calls: { all/build: 4 } }
