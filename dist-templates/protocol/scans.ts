/** The built-in scans. The compiler checks `scan:` and `with` against these records, and the runtime runs them. */
import type { Schema } from "./schema.ts";

interface ScanRecord {
  description: string;
  /** What `with` takes. */
  options: Schema;
}

function fields(properties: Record<string, Schema>, required: string[] = []): Schema {
  return { type: "object", properties, required, additionalProperties: false };
}

function texts(description: string, preset: string[] = []): Schema {
  return { type: "array", items: { type: "string" }, description, default: preset };
}

const IGNORE = texts("Globs of files to leave out.");

function patterns(description: string): Schema {
  return { ...texts(description), items: { type: "string", minLength: 1 } };
}

const OUTCOME = fields(
  {
    outcome: { type: "string", description: "What can be observed once the work is done." },
    verification: { type: "string", description: "The test or command that shows it." },
    manual: { type: "boolean", default: false, description: "Whether only a person can verify it." },
  },
  ["outcome", "verification"],
);

const CRITERIA = fields(
  {
    outcomes: { type: "array", items: OUTCOME, description: "Three to seven, numbered by their order." },
    constraints: texts("The qualities that the work must keep or reach."),
    out_of_scope: texts("What the work will not do."),
  },
  ["outcomes"],
);

const RULE = fields(
  {
    pattern: { type: "string", minLength: 1, description: "A regular expression. Case does not matter." },
    message: { type: "string", description: "What its findings say." },
    severity: { type: "string", enum: ["critical", "warning", "suggestion"], default: "critical" },
  },
  ["pattern", "message"],
);

const DAYS: Schema = { type: "integer", minimum: 0, default: 30, description: "The least age of a package." };

export const SCANS = {
  secrets: {
    description: "Credentials on added lines.",
    options: fields({
      ignore: IGNORE,
      unpushed: {
        ...fields({ branch: { type: "string" }, remote: { type: "string" } }, ["branch", "remote"]),
        description: "In place of the change, read each commit of this branch that this remote lacks.",
      },
    }),
  },
  "weakened-tests": {
    description: "Deleted or skipped tests, and assertions that were removed, loosened or put out of reach.",
    options: fields({ ignore: IGNORE }),
  },
  "silenced-checks": {
    description: "Edits to scripts, settings and comments that make a check look away.",
    options: fields({
      commands: texts("The commands of the checks. The scripts that they run are watched."),
      ignore: IGNORE,
    }),
  },
  stubs: {
    description: "Added markers of unfinished code.",
    options: fields({ ignore: IGNORE }),
  },
  conflicts: {
    description: "Files that git lists as in conflict, and added conflict markers.",
    options: fields({ ignore: IGNORE }),
  },
  dependencies: {
    description: "Newly added packages that do not exist or are very new.",
    options: fields({
      days: DAYS,
      allow: texts("Names of packages to accept without asking; * is any text."),
      ignore: IGNORE,
    }),
  },
  scope: {
    description: "Changed files outside `allow` or inside `deny`, or fewer than `min`.",
    options: fields({
      allow: { type: "array", items: { type: "string" }, description: "Globs of the only files that may change." },
      deny: texts("Globs of files that may not change."),
      min: { type: "integer", minimum: 0, default: 0, description: "The fewest files that must change." },
    }),
  },
  pattern: {
    description: "Added or removed lines that match your own regular expressions.",
    options: fields({
      added: patterns("Regular expressions that no added line may match."),
      removed: patterns("Regular expressions that no removed line may match."),
      // The file that holds a pattern would often match it.
      files: { ...texts("Globs of the files to read.", ["**", "!.opc"]), minItems: 1 },
      message: { type: "string", description: "What each finding says." },
      "ignore-case": { type: "boolean", default: false, description: "Whether upper and lower case are the same." },
      ignore: IGNORE,
    }),
  },
  search: {
    description: "Whole files, of the project or of any folder, that match your rules.",
    options: fields(
      {
        rules: { type: "array", items: RULE, description: "What to look for." },
        in: { type: "string", minLength: 1, description: "A folder or file to read in place of the project." },
        files: texts("Globs of the files to read.", ["**"]),
        ignore: IGNORE,
      },
      ["rules"],
    ),
  },
  package: {
    description: "A named package that does not exist, is very new, or looks like a popular one.",
    options: fields(
      {
        registry: { type: "string", description: "npm or pypi." },
        name: { type: "string", minLength: 1 },
        days: DAYS,
        popular: texts("Names that it must not be a slip for."),
      },
      ["registry", "name"],
    ),
  },
  drift: {
    description: "Versions that disagree, a doubled prefix in a request, and design tokens that are unused or changed.",
    options: fields({
      tokens: texts("Globs of the files that define design tokens.", ["**/{DESIGN,design}.md", "**/tokens.css"]),
      ignore: IGNORE,
    }),
  },
  document: {
    description: "A Markdown file that lacks its sections, or has placeholders or unticked boxes.",
    options: fields(
      {
        file: { type: "string", minLength: 1, description: "From the project root, or absolute." },
        sections: texts("Headings that must be there, each with something under it."),
      },
      ["file"],
    ),
  },
  criteria: {
    description: "Acceptance criteria that are vague, repeated or cannot be verified.",
    options: fields({
      criteria: CRITERIA,
      markdown: { type: "string", description: "In place of `criteria`: the text of an acceptance-criteria.md." },
      task: { type: "string", default: "", description: "The request that the criteria are for." },
    }),
  },
  artifacts: {
    description: "Too few files in `run.dir` that are not empty and are newer than the last edit.",
    options: fields({
      files: texts("Globs, from `run.dir`.", ["**"]),
      min: { type: "integer", minimum: 0, default: 1, description: "How many there must be." },
    }),
  },
  branch: {
    description: "Work on a protected branch.",
    options: fields({
      protected: texts("Globs of branch names.", ["main", "master", "trunk", "develop", "production", "release/**"]),
    }),
  },
  debt: {
    description: "Open security debt: a security gate that was skipped or waived.",
    options: fields({ all: { type: "boolean", default: false, description: "Whether other open debt counts too." } }),
  },
} satisfies Record<string, ScanRecord>;

export type ScanName = keyof typeof SCANS;

export function isScanName(name: string): name is ScanName {
  return Object.hasOwn(SCANS, name);
}

/** These find an edit that may be right. The others find something missing or broken, which a reason does not fix. */
const ACCEPTABLE = ["secrets", "weakened-tests", "silenced-checks", "stubs", "dependencies", "scope", "pattern"];

export function isAcceptable(scan: ScanName, { location }: { location?: string }): boolean {
  return ACCEPTABLE.includes(scan) && location !== undefined;
}
