steps:
  - review: reader, thinker
