version: 1
mandatory: [reader]
