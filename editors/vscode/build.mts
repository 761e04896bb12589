/** Bundles the extension, with the licences of what it includes. */
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licenceNotices } from "../../compiler/bundle/notices.ts";
import { packagePath } from "../../compiler/package-files.ts";

const { metafile } = await build({
  absWorkingDir: packagePath("."),
  entryPoints: ["editors/vscode/extension.ts"],
  outdir: "editors/vscode/dist",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});
writeFileSync(packagePath("editors/vscode/dist/THIRD-PARTY-NOTICES.txt"), licenceNotices(metafile));
