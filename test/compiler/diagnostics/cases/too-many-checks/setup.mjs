export default (sandbox) => sandbox.write(".opc/gates/ready.yaml", `checks:\n${"- run: a\n".repeat(100_000)}`);
