flow: main
answers:
  all[1]/build: [{ code: 1 }, { code: 0 }]
expect:
  status: done
  result: [a, b, c]
  path: [all, "all[0]/build", "all[1]/build", all, "all[1]/build", "all[2]/build"]
