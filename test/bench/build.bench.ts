import { Sandbox } from "#support/sandbox.ts";
import { bareNode, type Figure, ratio } from "./measure.ts";

export default async function measure(): Promise<Figure[]> {
  const box = new Sandbox({ "package.json": { scripts: { test: "true" } } });
  const unchanged = async (name: string): Promise<Figure> => {
    const value = await ratio(() => box.must("build"), bareNode);
    return { name: `${name}, against node -e 0`, value, unit: "x", atMost: 5 };
  };
  try {
    box.must("init");
    const alone = await unchanged("an unchanged build of what init writes");
    box.write(".opc/opc.yaml", box.read(".opc/opc.yaml").replace("[claude]", "[claude, cursor, codex]"));
    box.must("install");
    return [alone, await unchanged("the same, installed for three hosts")];
  } finally {
    box.remove();
  }
}
