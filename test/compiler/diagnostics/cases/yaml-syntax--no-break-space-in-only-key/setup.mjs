export default (sandbox) => sandbox.write(".opc/flows/ship.yaml", "steps:\n  - run:\u00a0make\n");
