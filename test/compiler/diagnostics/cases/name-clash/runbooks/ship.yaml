flow: ship
