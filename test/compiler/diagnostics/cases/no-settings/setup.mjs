import { rmSync } from "node:fs";

export default (sandbox) => rmSync(sandbox.path(".opc/opc.yaml"));
