state:
  last: string?
steps:
  - each: [a, b]
    concurrency: 2
    steps:
      - set:
          last: ${{ item }}
