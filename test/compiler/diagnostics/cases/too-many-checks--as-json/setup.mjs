export default (sandbox) =>
  sandbox.write(".opc/gates/ready.yaml", JSON.stringify({ checks: Array(20_000).fill({ run: "a" }) }, null, 1));
