description: Shows builders the project's lessons, your own, and the debt that is open.
attach: [recall]
context:
  run: |
    show() { if [ -s "$2" ]; then printf '%s\n' "$1"; tail -n 100 < "$2"; echo; fi; }
    show "Earlier work in this project taught:" "$LESSONS"
    show "The user's lessons for every project:" "${XDG_CONFIG_HOME:-$HOME/.config}/opc/lessons.md"
    for entry in .opc/debt/*.json; do
      if [ -f "$entry" ] && ! grep -q '"closed":' "$entry"; then echo "Open debt, which went unchecked: $entry"; fi
    done | tail -n 20
  env:
    LESSONS: ${{ vars.lessons }}
  timeout: 30s
