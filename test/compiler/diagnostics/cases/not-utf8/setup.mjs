export default (sandbox) =>
  sandbox.write(".opc/roles/critic.yaml", Buffer.from("\uFEFFinstructions: Look.\n", "utf16le"));
