flow: main
changed: [a.js]
answers:
  look/reader: [{ output: { read: [] } }, { output: { read: [a.js] } }]
  look/thinker: { output: { read: [a.js, b.js] } }
expect:
  result: [1, 2]
  calls: { look/reader: 2, look/thinker: 1 }
  prompts: { look/reader: [Read every changed file., '"output"'] }
