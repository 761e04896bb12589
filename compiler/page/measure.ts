/** Measures the page in a tab at its present width, and holds each number to its limit. */
import type { Finding } from "#protocol/findings.ts";
import type { Tab } from "./tab.ts";

const LEAST = { contrast: 4.5, largeContrast: 3, largeText: 24, text: 12, target: 24 };
/** Contrast is read from a picture of each screenful. */
const MOST_SCREENS = 100;

interface Layout {
  scrollWidth: number;
  /** What sticks out furthest. */
  widest: string;
  targets: { region: string; width: number; height: number }[];
}

interface Text {
  region: string;
  size: number;
  /** Null where no limit applies, as to a disabled control or a symbol. */
  contrast: number | null;
}

/** The worst of each kind. A number is left out where the page has nothing of that kind. */
export interface Measures {
  width: number;
  scrollWidth: number;
  texts: number;
  contrast?: number;
  textSize?: number;
  targetSize?: number;
}

export async function measure(tab: Tab, width: number): Promise<{ measures: Measures; findings: Finding[] }> {
  const { scrollWidth, widest, targets } = await tab.ask<Layout>("layout");
  const { texts, isWhole } = await readTexts(tab);
  const findings: Finding[] = [];
  const report = (severity: Finding["severity"], problem: string): number => findings.push({ severity, problem });

  if (texts.length === 0) report("critical", "The page shows no text, so nothing could be measured.");
  if (!isWhole) report("warning", `The page is longer than the ${MOST_SCREENS} screens that can be measured.`);
  if (scrollWidth > width) {
    report("critical", `The page scrolls sideways: it is ${scrollWidth} px wide, and ${widest} reaches furthest.`);
  }
  for (const { region, size, contrast } of texts) {
    const least = size >= LEAST.largeText ? LEAST.largeContrast : LEAST.contrast;
    if (contrast !== null && contrast < least)
      report("warning", `${region} has a contrast of ${contrast}:1, and needs ${least}:1.`);
    if (size < LEAST.text) report("warning", `${region} is set in ${size} px, and needs ${LEAST.text} px.`);
  }
  for (const target of targets.filter((it) => Math.min(it.width, it.height) < LEAST.target)) {
    const needed = `${LEAST.target}×${LEAST.target} px`;
    report("warning", `${target.region} is a target of ${target.width}×${target.height} px, and needs ${needed}.`);
  }

  const measures = {
    width,
    scrollWidth,
    texts: texts.length,
    contrast: lowest(texts.flatMap(({ contrast }) => contrast ?? [])),
    textSize: lowest(texts.map(({ size }) => size)),
    targetSize: lowest(targets.map((it) => Math.min(it.width, it.height))),
  };
  return { measures, findings };
}

async function readTexts(tab: Tab): Promise<{ texts: Text[]; isWhole: boolean }> {
  const texts: Text[] = [];
  await tab.ask("listTexts");
  for (let screens = 0; await tab.ask<boolean>("hideNextTexts"); screens++) {
    texts.push(...(await tab.ask<Text[]>("compareTexts", await tab.screenshot())));
    if (screens === MOST_SCREENS) return { texts, isWhole: false };
  }
  return { texts, isWhole: true };
}

function lowest(numbers: number[]): number | undefined {
  return numbers.length > 0 ? numbers.reduce((one, other) => Math.min(one, other)) : undefined;
}
