import { symlinkSync } from "node:fs";

export default (sandbox) => symlinkSync("moved.yaml", sandbox.path(".opc/roles/critic.yaml"));
