export default (sandbox) => sandbox.write(".opc/flows/ship.yaml", `steps:\n${" [\n".repeat(100_000)}`);
