attach: [review]
required: true
checks: [{ id: scan, run: ./licence.sh }]
