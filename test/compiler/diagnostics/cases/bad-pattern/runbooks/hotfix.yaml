match: ["/^fix (/i"]
flow: ship
