flow: main
changed: [a.js, b.js, c.js]
expect: { status: waiting, calls: { docs: 0 }, findings: 3 files are too many. }
