flow: main
changed: [docs/a.md, b.js]
expect: { status: done, calls: { docs: 1 }, result: [docs/a.md, b.js] }
