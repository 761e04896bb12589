steps:
  - id: both
    parallel:
      - { id: unit, run: make unit }
      - { id: size, run: make size, output: { bytes: integer } }
    on: { fail: next }
result: ${{ [steps.both.verdict, steps.unit.code, steps.size.output?.bytes ?? 0] }}
