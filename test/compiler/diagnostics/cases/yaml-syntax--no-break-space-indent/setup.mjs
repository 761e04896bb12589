export default (sandbox) => sandbox.write(".opc/roles/critic.yaml", "instructions: Look.\n\u00a0access: read\n");
