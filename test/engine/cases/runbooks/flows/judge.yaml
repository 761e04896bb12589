follow-up: tidy
steps: [{ id: look, review: reader }]
