steps:
  - review: [reader, reader]
