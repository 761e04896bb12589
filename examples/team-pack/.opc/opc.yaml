version: 1
packs: [./pack]
use:
  flows: [build]
