import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { packagePath } from "../package-files.ts";

/** The licence of each package that has code in a bundle. Packages with the same text share one copy. */
export function licenceNotices({ outputs }: Metafile): string {
  const inputs = Object.values(outputs).flatMap((output) => Object.entries(output.inputs));
  const folders: string[] = inputs.flatMap(([path, { bytesInOutput }]) =>
    bytesInOutput > 0 ? (/^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []) : [],
  );
  // ts-morph carries a copy of TypeScript, but not its licence.
  if (folders.includes("node_modules/@ts-morph/common")) folders.push("node_modules/typescript");
  const packages = new Map<string, Set<string>>();
  for (const folder of [...new Set(folders)].sort().map(packagePath)) {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying)/i.test(file));
    const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n").trim());
    const text = texts.join("\n\n") || `Licensed under ${license}.`;
    packages.set(text, (packages.get(text) ?? new Set<string>()).add(name));
  }
  const notices = [...packages].map(([text, names]) => `== ${[...names].join(", ")} ==\n\n${text}`);
  return `This program includes the following packages.\n\n${notices.join("\n\n")}\n`;
}
