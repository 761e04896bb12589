steps:
  - id: work
    steps:
      - { id: up, run: make up }
      - { id: test, run: make test, on: { pass: end, fail: abort } }
    finally:
      - id: tell
        agent: reader
        prompt: It ended as ${{ outcome.verdict }}, with ${{ outcome.findings.length }} findings and code ${{ steps.test?.code ?? -1 }}.
      - { id: down, run: make down, on: { fail: abort } }
    on: { fail: abort }
  - { id: publish, run: make publish }
finally:
  - { id: clean, run: make clean }
  - { id: sure, ask: Drop the database?, if: outcome.verdict == 'blocked' }
  - { id: drop, run: make drop }
