title: Two units
match: [two units]
units: [make, prove]
guidance: Keep it small.
