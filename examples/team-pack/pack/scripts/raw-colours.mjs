import { readdirSync, readFileSync } from "node:fs";

const findings = [];
for (const name of readdirSync("styles").filter((name) => name.endsWith(".css"))) {
  for (const [index, line] of readFileSync(`styles/${name}`, "utf8").split("\n").entries()) {
    const [, colour] = /:.*(#[\da-f]{3,8})\b/i.exec(line) ?? [];
    if (!colour) continue;
    findings.push({
      severity: "warning",
      problem: `${colour} is a raw colour.`,
      location: `styles/${name}:${index + 1}`,
      fix: "Use a design token.",
    });
  }
}
console.log(JSON.stringify(findings));
