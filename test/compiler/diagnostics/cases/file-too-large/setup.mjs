export default (sandbox) => sandbox.write(".opc/roles/critic.yaml", `instructions: ${"a".repeat(2 ** 20)}\n`);
