/** Looks at pages in a browser: each at every width, and then those that their links lead to. */
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Finding, worstFirst } from "#protocol/findings.ts";
import { oneLine } from "#system/terminal.ts";
import type { Action } from "./actions.ts";
import type { Browser } from "./browser.ts";
import { type Measures, measure } from "./measure.ts";
import { Tab } from "./tab.ts";

const MOST_LINKS = 500;
const MOST_FINDINGS_A_PAGE = 30;
const TALLEST_SCREENSHOT = 6000;
const LINK_MS = 30_000;

export interface Visit {
  urls: URL[];
  widths: number[];
  /** Done on the first page, before it is measured. */
  actions: Action[];
  /** How many linked pages to look at as well. */
  follow: number;
  /** The folder for them. */
  screenshots?: string;
}

interface Content {
  url: string;
  title: string;
  text: string;
  /** The text that is not code, nor typed in by the user. */
  copy: string;
  controls: string[];
  focus: string;
  links: string[];
  comments: string[];
  gradients: { tag: string; region: string }[];
}

export interface Page extends Content {
  console: string[];
  measures: Measures[];
  screenshots: string[];
}

export async function visit(browser: Browser, request: Visit): Promise<{ pages: Page[]; findings: Finding[] }> {
  const tab = await Tab.open(browser);
  const queue = [...request.urls];
  const known = new Set(queue.map(({ href }) => href));
  const pages: Page[] = [];
  const findings: Finding[] = [];
  for (const [index, url] of queue.entries()) {
    const looked = await lookAt(tab, url, index + 1, { ...request, actions: index === 0 ? request.actions : [] });
    for (const link of looked.page?.links ?? []) {
      if (known.has(link) || !link.startsWith(`${url.origin}/`)) continue;
      if (known.add(link).size > MOST_LINKS) {
        looked.findings.push({ severity: "suggestion", problem: `Only the first ${MOST_LINKS} links were tried.` });
        break;
      }
      const { fault, isPage } = await tryLink(link);
      if (fault)
        looked.findings.push({ severity: "critical", problem: `The link to ${pathOf(link)} is broken: ${fault}.` });
      else if (isPage && queue.length < request.urls.length + request.follow) queue.push(new URL(link));
    }
    if (looked.page) pages.push(looked.page);
    findings.push(...abridged(looked.findings).map((it) => ({ ...it, problem: `${pathOf(url.href)}: ${it.problem}` })));
  }
  return { pages, findings };
}

async function lookAt(
  tab: Tab,
  url: URL,
  number: number,
  request: Visit,
): Promise<{ page?: Page; findings: Finding[] }> {
  const measures: Measures[] = [];
  const screenshots: string[] = [];
  /** A fault that shows at several widths is told once. */
  const faults = new Map<string, Finding & { widths: Set<number> }>();
  let content: Content | undefined;
  tab.complaints = [];
  for (const width of request.widths.toSorted((one, other) => other - one)) {
    await tab.resize(width);
    // Loading it again would undo the actions.
    if (!content || request.actions.length === 0) {
      const fault = await tab.go(url.href);
      if (fault) return { findings: [{ severity: "critical", problem: `The page does not load: ${fault}.` }] };
      for (const act of request.actions) await act(tab).then(() => tab.settle());
    } else await tab.settle();
    content ??= await tab.ask<Content>("content");

    const measured = await measure(tab, width);
    measures.push(measured.measures);
    for (const finding of measured.findings) {
      faults.set(finding.problem, {
        ...finding,
        widths: (faults.get(finding.problem)?.widths ?? new Set<number>()).add(width),
      });
    }
    if (request.screenshots !== undefined) {
      const file = resolve(request.screenshots, `page-${number}-${width}.png`);
      const height = Math.min(TALLEST_SCREENSHOT, await tab.ask<number>("toTop"));
      mkdirSync(request.screenshots, { recursive: true });
      writeFileSync(file, await tab.screenshot({ width, height }), "base64");
      screenshots.push(file);
    }
  }

  const said = [...new Map(tab.complaints.map((it) => [it.text, { ...it, text: oneLine(it.text, 400) }])).values()];
  const findings = [
    ...said.flatMap(({ kind, text }): Finding | [] => {
      if (kind === "exception") return { severity: "critical", problem: `A script failed: ${text}` };
      return kind === "error" ? { severity: "warning", problem: `The console has an error: ${text}` } : [];
    }),
    ...[...faults.values()].map(({ severity, problem, widths }) => ({
      severity,
      problem: `${problem} (at ${[...widths].join(", ")} px)`,
    })),
  ];
  const page = content && {
    ...content,
    console: said.map(({ kind, text }) => `${kind}: ${text}`),
    measures,
    screenshots,
  };
  return { page, findings };
}

/** A link that wants a sign-in, or leads on to another address, is not broken. */
async function tryLink(link: string): Promise<{ fault?: string; isPage?: boolean }> {
  try {
    const request = { redirect: "manual", headers: { accept: "text/html,*/*" } } as const;
    const { status, headers, body } = await fetch(link, { ...request, signal: AbortSignal.timeout(LINK_MS) });
    await body?.cancel();
    if (status >= 400 && status !== 401 && status !== 403) return { fault: `HTTP ${status}` };
    const isPage = headers.get("content-type")?.startsWith("text/html") && !headers.has("content-disposition");
    return { isPage: status === 200 && isPage };
  } catch {
    return { fault: "it got no answer" };
  }
}

/** Without the port, which is another each time that a service starts. */
function pathOf(address: string): string {
  const { pathname, search, hash } = new URL(address);
  return pathname + search + hash;
}

function abridged(findings: Finding[]): Finding[] {
  const sorted = worstFirst(findings);
  const next = sorted[MOST_FINDINGS_A_PAGE];
  if (!next) return sorted;
  const more = { severity: next.severity, problem: `It has ${sorted.length - MOST_FINDINGS_A_PAGE} more findings.` };
  return [...sorted.slice(0, MOST_FINDINGS_A_PAGE), more];
}
