instructions: Find faults.
avoid:
  - Matters of taste: names and layout
