import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";

const file = new URL("../tokens.json", import.meta.url);
copyFileSync(file, join(process.env.OPC_ARTIFACTS, "tokens.json"));

console.log("Use these design tokens, as var(--name), and never a raw colour:");
for (const [name, colour] of Object.entries(JSON.parse(readFileSync(file, "utf8")))) console.log(`${name}: ${colour}`);
