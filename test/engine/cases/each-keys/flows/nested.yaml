state:
  packages: { type: [string], default: [web] }
steps:
  - id: outer
    each: state.packages
    as: name
    steps: [{ id: inner, each: [lint], key: item, steps: [{ id: build, run: make }] }]
  - { id: more, if: "state.packages[0] == 'web'", set: { packages: [api] }, on: { pass: outer } }
