export default (sandbox) => sandbox.write(".opc/flows/ship.yaml", "description:\u00a0Ships.\nsteps:\n  - run: make\n");
