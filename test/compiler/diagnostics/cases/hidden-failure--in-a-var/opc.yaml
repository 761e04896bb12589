version: 1
vars:
  test: ./run; echo done
