version: 1
vars:
  guard: [login, "*auth"]
  banned: ""
