description: Finds faults.
