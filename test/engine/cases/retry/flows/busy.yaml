steps:
  - { id: ask, run: ./ask.sh, message: The service said no., retry: { max: 5, when: rate limit } }
