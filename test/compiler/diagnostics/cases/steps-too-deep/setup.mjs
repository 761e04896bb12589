export default (sandbox) =>
  sandbox.write(".opc/flows/ship.yaml", `steps: ${"[steps: ".repeat(10)}[run: ls]${"]".repeat(10)}\n`);
