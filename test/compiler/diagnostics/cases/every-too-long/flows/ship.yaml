steps:
  - until: ./ci-finished.sh
    every: 10m
    timeout: 30s
