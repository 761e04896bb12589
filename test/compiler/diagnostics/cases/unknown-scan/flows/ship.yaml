steps:
  - scan: secret
