export default (sandbox) => sandbox.write(".opc/roles/critic.yaml", Buffer.from("instructions: Prüfe.\n", "latin1"));
