steps:
  - run: npm test
    paths: {src,lib}/**
