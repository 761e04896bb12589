steps:
  - run: python3 report.py | head -20
