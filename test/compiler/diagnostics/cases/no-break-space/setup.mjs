export default (sandbox) => sandbox.write(".opc/flows/ship.yaml", "steps:\n  - run: npm\u00a0test\n");
