export default (sandbox) => sandbox.write(".opc/flows/ship.yaml", `steps:\n${"  - run: npm test\n".repeat(1001)}`);
