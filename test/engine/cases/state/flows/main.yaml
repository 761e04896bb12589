state:
  a: { type: integer, default: 1 }
  b: { type: integer, default: 1 }
steps:
  - id: step
    set:
      a: ${{ state.b }}
      b: ${{ state.a + state.b }}
  - { id: again, if: state.b < 8, goto: step, max: 9 }
  - { id: pick, ask: Keep it?, options: [keep, drop], on: { drop: done } }
  - { id: save, run: make save }
  - { id: done, assert: state.a == 5 }
result: ${{ state.a }}/${{ state.b }} ${{ steps.pick.answer }} ${{ steps.save?.verdict ?? 'cleared' }} $${{ kept }}
