version: 1
fleet:
  state: ssh://git@example.com/opc-state.git
  caps: { calls: 60 }
