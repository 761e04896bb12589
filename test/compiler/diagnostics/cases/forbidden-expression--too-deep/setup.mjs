export default (sandbox) => sandbox.write(".opc/flows/ship.yaml", `steps:\n  - assert: ${"(".repeat(100_000)}\n`);
