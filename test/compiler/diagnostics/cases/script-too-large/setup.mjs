export default (sandbox) =>
  sandbox.write(".opc/flows/ship.yaml", { steps: [{ agent: "coder", prompt: "word ".repeat(200_000) }] });
