steps:
  - id: all
    each: [a, b]
    key: ${{ item }}
    isolate: restore
    steps: [{ id: build, run: make }]
    on: { fail: all }
