services:
  web: { run: make web }
steps:
  - { id: sub, flow: apart, uses: web }
