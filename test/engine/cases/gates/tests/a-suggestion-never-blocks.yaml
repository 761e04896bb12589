flow: main
changed: [src/app.js]
answers:
  ready/style: { code: 127 }
expect: { status: done, calls: { ready/code/reader: 1, ready/code/thinker: 1, ready/docs: 0 } }
