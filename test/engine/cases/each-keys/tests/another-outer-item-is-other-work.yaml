flow: nested
expect: { status: done, calls: { outer/inner/build: 2 } }
