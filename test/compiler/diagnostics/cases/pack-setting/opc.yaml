version: 1
packs: [.opc/team]
