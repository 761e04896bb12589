flow: main
answers:
  size: { output: { count: 2 }, note: Keep them short }
expect: { prompts: { size: How many?, build: [Make 3 rows., Keep them short] } }
