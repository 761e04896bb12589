steps:
  - flow: ship
