steps:
  - { id: look, review: reader }
  - { id: last, run: make last }
