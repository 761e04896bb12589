flow: outer
expect:
  status: waiting
  waiting: { sub/edit: blocked }
  calls: { sub/edit: 0 }
  findings: [would not serve the copy]
