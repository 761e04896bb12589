version: 1
fleet:
  state: origin
