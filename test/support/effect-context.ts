import { join } from "node:path";

/** What an effect knows of a made-up run in the project at `root`. */
export function contextAt(root) {
  const folder = join(root, ".opc/runs/r1");
  return {
    root,
    run: "r1",
    folder,
    artifacts: join(folder, "artifacts"),
    base: "",
    scripted: false,
    signal: new AbortController().signal,
    onSpawn() {},
  };
}
