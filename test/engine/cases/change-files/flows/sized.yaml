steps: [{ assert: change.lines > 0 }]
result: ${{ [change.lines, change.files.length] }}
