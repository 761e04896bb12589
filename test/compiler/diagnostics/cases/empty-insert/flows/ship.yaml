steps:
  - agent: coder
    prompt: Do ${{ }}
