version: 1
vars: { smoke: "" }
