version: 1
packs: [./team-pack]
