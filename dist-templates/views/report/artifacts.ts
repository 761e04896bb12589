/** What agents and commands left in the run's artifacts folder: screenshots, text, and the names of the rest. */
import { lstatSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { redact, secretValues } from "#protocol/redact.ts";
import { withCommas } from "#system/amounts.ts";
import { namesIn, readText } from "#system/files.ts";
import type { ReportFacts } from "./facts.ts";
import { html, Markup } from "./markup.ts";
import { abridged, grouped, type Section } from "./pieces.ts";

const IMAGE_TYPES: Record<string, string> = { png: "png", jpg: "jpeg", jpeg: "jpeg", gif: "gif", webp: "webp" };
const TEXT_TYPES = ["txt", "log", "md", "json", "yaml", "yml", "csv", "diff", "patch", "xml", "html", "svg"];
const LARGEST_FILE = 5 * 2 ** 20;
const ALL_FILES = 20 * 2 ** 20;
const LONGEST_TEXT = 64_000;

/** Agents write here, so a link is never followed: it could bring any file of the machine into a page that is shared. */
function* filesIn(folder: string, name = ""): Generator<{ name: string; size: number }> {
  const found = lstatSync(join(folder, name), { throwIfNoEntry: false });
  if (found?.isFile()) yield { name, size: found.size };
  if (!found?.isDirectory()) return;
  for (const inner of namesIn(join(folder, name))) yield* filesIn(folder, join(name, inner));
}

export function artifactsSection({ run }: ReportFacts): Section | undefined {
  const folder = run.start.run.dir;
  const secrets = [...run.secrets, ...secretValues(process.env)];
  let room = ALL_FILES;
  const pictures: Markup[] = [];
  const others = [...filesIn(folder)].flatMap(({ name, size }) => {
    const type = extname(name).slice(1).toLowerCase();
    const image = Object.hasOwn(IMAGE_TYPES, type) ? IMAGE_TYPES[type] : undefined;
    const cost = image ? size : Math.min(size, LONGEST_TEXT);
    const title = html`<span><b>${name}</b></span><span class="time">${withCommas(Math.ceil(size / 1024))} KB</span>`;
    const named = (why: string): Markup => html`<p class="line file">${title}<span class="quiet">${why}</span></p>`;
    if (!image && !TEXT_TYPES.includes(type)) return named("not included");
    if (size > LARGEST_FILE || cost > room) return named("too large to include");
    room -= cost;
    const file = join(folder, name);
    if (!image) {
      const text = abridged(redact(readText(file), secrets), LONGEST_TEXT);
      return html`<details class="file"><summary>${title}</summary><div><pre tabindex="0">${text}</pre></div></details>`;
    }
    // The picture is in the summary, so that one copy serves as the thumbnail and, once opened, in full.
    const data = new Markup(readFileSync(file, "base64"));
    pictures.push(
      html`<details class="card picture"><summary>${title}<img alt="" src="data:image/${image};base64,${data}"></summary></details>`,
    );
    return [];
  });
  if (pictures.length + others.length === 0) return undefined;
  const body = html`<div class="pictures">${pictures}</div>${others.length > 0 && html`<div class="card">${grouped(others, "Files")}</div>`}`;
  return { id: "artifacts", title: "Artifacts", body };
}
