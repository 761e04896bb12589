/** Criteria in Markdown, laid out as OPC's `acceptance-criteria.md`. */
import type { Finding } from "#protocol/findings.ts";

export interface Outcome {
  outcome: string;
  verification: string;
  manual: boolean;
  /** As a Markdown text numbers it. */
  id?: string;
}

export interface Criteria {
  outcomes: Outcome[];
  constraints: string[];
  out_of_scope: string[];
}

const HEADINGS = ["Outcomes", "Verification", "Quality Constraints", "Out of Scope"];
const ID = /\bOUT-\d+\b/g;

/** Wording that OPC rejects too. Whatever else is wrong in its files is a warning, so that those it passed still pass. */
export const REJECTED_BY_OPC = {
  vague:
    /\b(?:fast|clean|intuitive|responsive|robust|secure|correct|handles edge cases|user-friendly|seamless|smooth)\b/i,
  cannotFail: /\b(?:should work|intended purpose|as expected|properly|correctly)\b/i,
  byHand: /^$|\b(?:manual inspection|code review|looks correct|it should be obvious|visually inspect)\b/i,
  trigger:
    /^(?!.*(?:trigger|live verification)).*\b(?:pipeline|cron|webhook|ci\/?cd|deploy|end-to-end|integration)\b/is,
};

/** There are no criteria where a section is missing. */
export function readCriteria(markdown: string): { criteria?: Criteria; missing: Finding[] } {
  const parts = markdown
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .split(/^## +/m)
    .slice(1);
  const sections = new Map(parts.map((part) => [part.split("\n", 1)[0]?.trim().toLowerCase(), itemsOf(part)]));
  const [outcomes, verifications, constraints, excluded] = HEADINGS.map((title) => sections.get(title.toLowerCase()));
  const missing = HEADINGS.filter((title) => !sections.has(title.toLowerCase())).map(
    (title): Finding => ({
      severity: "critical",
      problem: `The criteria have no section "## ${title}".`,
      fix: markdown.includes("\n") ? "Add it." : "Give the text of the criteria, and not the name of their file.",
    }),
  );
  if (!outcomes || !verifications || !constraints || !excluded) return { missing };

  const numbered = outcomes.flatMap((item): Outcome | [] => {
    const [, id = "", outcome = ""] = /^(OUT-\d+): *(.*)/s.exec(item) ?? [];
    const own = verifications.filter((text) => text.match(ID)?.includes(id));
    // The digits of an id are no measure.
    const verification = own.map((text) => text.replace(ID, "").replace(/^[\s,:|*]+/, "")).join(" ");
    return id ? { id, outcome, verification, manual: false } : [];
  });
  return { criteria: { outcomes: numbered, constraints, out_of_scope: excluded }, missing };
}

/** The items, paragraphs and table rows below a heading, each with the lines that are indented under it. */
function itemsOf(section: string): string[] {
  const items = section.replace(/.*/, "").split(/\n(?=[-*+] |\||#|\**OUT-\d)|\n\n(?=\S)/);
  const texts = items
    .filter((item) => item.trim() !== "")
    .map((item) =>
      item
        .replace(/^\s*[-*+] +/, "")
        .replace(/\s+/g, " ")
        .trim(),
    );
  // A heading such as "### OUT-1" is verified by what follows it.
  return texts
    .map((text, index) => (/^\W*OUT-\d+\W*$/.test(text) ? `${text} ${texts[index + 1] ?? ""}` : text))
    .filter(Boolean);
}
