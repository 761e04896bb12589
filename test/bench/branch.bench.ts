import { Sandbox } from "#support/sandbox.ts";
import { type Figure, ratio } from "./measure.ts";

const FILES = 200;

/** A branch that adds the same files in `commits` commits, with one edit that is not committed. */
function branchOf(commits) {
  const box = new Sandbox({ ".opc/opc.yaml": "version: 1\nuse: { gates: [verify] }\nvars: { test: 'true' }\n" });
  box.must("build");
  box.commit();
  box.git("switch", "--quiet", "--create", "work");
  for (let file = 1; file <= FILES; file++) {
    box.write(`src/m${file}.js`, `export const v${file} = ${file};\n`.repeat(20));
    if (file % (FILES / commits) === 0) box.commit();
  }
  box.write("src/last.js", "export default 1;\n");
  return box;
}

export default async function measure(): Promise<Figure[]> {
  const long = branchOf(FILES);
  const short = branchOf(1);
  // No earlier pass may spare it the branch.
  const verify = (box) => () => {
    box.exec("rm", ["-rf", ".opc/runs/.evidence"]);
    box.must("gate", "verify");
  };
  try {
    const value = await ratio(verify(long), verify(short), 5);
    return [{ name: "verify on a branch of 200 commits", value, unit: "x one commit", atMost: 2 }];
  } finally {
    long.remove();
    short.remove();
  }
}
