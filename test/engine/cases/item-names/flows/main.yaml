steps:
  - id: all
    each: [one]
    as: text
    steps:
      - { id: say, agent: coder, prompt: "Say ${{ text }}" }
