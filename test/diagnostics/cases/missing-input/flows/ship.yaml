steps:
  - flow: part
