steps:
  - { id: check, assert: "true", tags: extended }
