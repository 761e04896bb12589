import { rmSync } from "node:fs";
import { Sandbox } from "#support/sandbox.ts";
import { wholeLibrary } from "../library/library.ts";
import { bareTsMorph, type Figure, ratio } from "./measure.ts";

export default async function measure(): Promise<Figure[]> {
  const box = new Sandbox({ ".opc/opc.yaml": wholeLibrary() });
  const coldBuild = () => {
    rmSync(box.path(".opc/dist"), { recursive: true, force: true });
    box.must("build");
  };
  try {
    const value = await ratio(coldBuild, bareTsMorph, 5);
    return [{ name: "a cold build of the whole library, against loading ts-morph", value, unit: "x", atMost: 6 }];
  } finally {
    box.remove();
  }
}
