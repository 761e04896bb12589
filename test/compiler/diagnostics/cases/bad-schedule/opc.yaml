version: 1
fleet:
  state: ssh://git@example.com/opc-state.git
  schedules:
    - { flow: design, cron: "0 3 * * *" }
