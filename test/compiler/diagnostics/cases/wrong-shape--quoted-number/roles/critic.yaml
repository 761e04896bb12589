instructions: Find faults.
turns: "20"
