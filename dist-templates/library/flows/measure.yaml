description: Gives the number that `vars.measure` prints on its last line, and fails if it prints none.
steps:
  - id: command
    run: ${{ vars.measure }}
    timeout: 30m
    on:
      fail: abort

  # Without this, no output at all would count as 0.
  - id: number
    assert: steps.command.stdout.search(/(^|\n)[ \t]*-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i) >= 0
    message: |
      The last line that vars.measure prints must be a number and nothing else. It was: ${{ steps.command.stdout.trim().split('\n').at(-1) || '(nothing)' }}
    on:
      fail: abort
# A leading + turns text into a number.
result: ${{ +(steps.command.stdout.trim().split('\n').at(-1) ?? '') }}
