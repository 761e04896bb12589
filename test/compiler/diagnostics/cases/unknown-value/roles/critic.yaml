access: readonly
instructions: Find faults.
