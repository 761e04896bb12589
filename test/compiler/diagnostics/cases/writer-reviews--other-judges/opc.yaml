version: 1
mandatory: [coder]
