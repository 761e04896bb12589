checks:
  - run: npm test
    paths: [notes.txt, pakages/api]
