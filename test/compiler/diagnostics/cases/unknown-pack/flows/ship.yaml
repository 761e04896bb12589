steps:
  - agent: from-the-pack
