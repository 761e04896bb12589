flow: sized
changed: { a.js: 30, b.js: 4 }
expect: { result: [34, 2] }
