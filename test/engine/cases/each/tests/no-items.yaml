flow: main
inputs: { files: [] }
expect: { status: done, result: { passed: [], verdict: pass, deferred: [] } }
