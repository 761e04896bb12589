flow: main
answers:
  build/checkpoint: { choice: approve, note: Leave the billing table alone }
  ship/checkpoint: approve
expect: { prompts: { build: billing table } }
