version: 1
mandatory: [thinker]
