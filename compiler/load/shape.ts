/** Validates a file against its schema, words each error for the author, and marks the node so that it is reported once. */
import type { ErrorObject } from "ajv";
import { closestName } from "#protocol/suggest.ts";
import {
  emptyValue,
  missingKey,
  newerVersion,
  outOfRange,
  unknownKey,
  unknownValue,
  wrongShape,
} from "../diagnostics/catalogue/shape.ts";
import { yamlColon, yamlNeedsQuotes, yamlSyntax } from "../diagnostics/catalogue/yaml.ts";
import type { Diagnostic, Report, Span } from "../diagnostics/diagnostic.ts";
import { isNull, keySpan, type MapNode, type Node, numberOf, textOf, toJson } from "./node.ts";
import type { FileKind, Shape } from "./schemas.ts";
import { CHECKS, keysOfKind, STEPS } from "./step-kinds.ts";
import { ODD_SPACE } from "./traps.ts";
import { validatorOf } from "./validators.ts";

interface ErrorSite {
  node: Node;
  /** "`prompt`", "An item of `steps`" or "The file". */
  subject: string;
  /** Its key, or else itself. */
  anchor: Span;
  /** Puts a broken node in its place. */
  discard(): void;
}

export function checkShape(kind: FileKind, root: Node, report: Report): void {
  const validate = validatorOf(kind);
  if (validate(toJson(root))) return;
  const found = (validate.errors ?? []).map((error) => ({ error, site: siteOf(root, error.instancePath) }));
  const strangers = found.filter(({ error }) => error.keyword === "additionalProperties");
  // What a mapping lacks may well be in the part of it that YAML could not read.
  const misspelt = new Set<Node>(found.map(({ site }) => site.node).filter(({ flawed }) => flawed));
  for (const { error, site } of strangers) {
    if (site.node.kind !== "map") continue;
    if (reportUnknownKey(site.node, error, report)) misspelt.add(site.node);
  }

  const reported = new Set<Node>();
  for (const { error, site } of found) {
    const { node } = site;
    if (error.keyword === "additionalProperties" || node.kind === "broken" || reported.has(node)) continue;
    if (error.keyword === "required") {
      const key: string = error.params.missingProperty;
      const about = (error.parentSchema as Shape).properties?.[key]?.description;
      if (!misspelt.has(node)) report(missingKey(site.anchor, { subject: site.subject, key, about }));
      node.flawed = true;
    } else {
      report(describe(error, site));
      reported.add(node);
      site.discard();
    }
  }
  // An alias puts one node in several places. It is reported once, and discarded from each.
  for (const { error, site } of found) if (reported.has(site.node) && error.keyword !== "required") site.discard();
}

/** What other tools call the same thing. */
const USUAL_KEYS = new Map(
  Object.entries({ name: "id", role: "agent", command: "run", cmd: "run", when: "if", condition: "if", uses: "flow" }),
);

/** Returns whether the key may be a misspelling of a required one. */
function reportUnknownKey(map: MapNode, error: ErrorObject, report: Report): boolean {
  const key: string = error.params.additionalProperty;
  const { properties = {}, required = [] } = error.parentSchema as Shape;
  const ofKind = properties.parallel ? keysOfKind(STEPS, map) : properties.assert && keysOfKind(CHECKS, map);
  const known = ofKind ?? Object.keys(properties);
  const unused = known.filter((name) => !map.entries.has(name));
  const closest = unused.find((name) => name === USUAL_KEYS.get(key)) ?? closestName(key, unused);
  const entry = map.entries.get(key);
  const afterComma = map.inline?.startsWith("{") === true && isNull(entry?.value);
  report(unknownKey(keySpan(map, key), { key, known, closest, afterComma }));
  map.flawed = true;
  // Routes and expressions that name the step are right.
  if (closest === "id" && entry) map.entries.set("id", entry);
  return known.length === 1 || (closest !== undefined && required.includes(closest));
}

function describe(error: ErrorObject, { node, subject, anchor }: ErrorSite): Diagnostic {
  const { keyword, params } = error;
  const shape = error.parentSchema as Shape;
  if (isNull(node) || keyword === "minItems" || keyword === "minProperties") {
    const written = node.kind === "scalar" ? node.text : "";
    return emptyValue(anchor, { subject, written, about: shape.description });
  }
  if (error.instancePath === "/version" && (numberOf(node) ?? 0) > 1) return newerVersion(node.span, {});
  if (keyword === "enum" || keyword === "const") {
    const known = (params.allowedValues ?? [params.allowedValue]).map(String);
    return unknownValue(node.span, { subject, given: node.kind === "scalar" ? node.text : undefined, known });
  }
  if (keyword !== "type") {
    return outOfRange(node.span, { subject, least: params.limit, exclusive: keyword === "exclusiveMinimum" });
  }

  const oddSpace = /^[\w-]+:\u00a0/.exec(textOf(node) ?? "")?.[0];
  if (oddSpace && node.kind === "scalar") return yamlSyntax(node.spanAt(oddSpace.length - 1, 1), ODD_SPACE);
  const types = [shape.type ?? []].flat();
  const written = node.kind === "map" || node.kind === "list" ? node.inline : undefined;
  if (written !== undefined && types.includes("string")) {
    if (node.kind === "map" && !written.startsWith("{") && written.split(": ")[0]?.includes(" ")) {
      return yamlColon(node.span, { written });
    }
    if (written.startsWith("[ ")) return yamlNeedsQuotes(node.span, { written });
  }
  const given = node.kind === "scalar" ? typeof node.value : node.kind === "list" ? "array" : "object";
  const keys = Object.keys(shape.properties ?? {});
  return wrongShape(node.kind === "scalar" ? node.span : anchor, {
    subject,
    types,
    given,
    keys,
    text: textOf(node),
    about: shape.description,
  });
}

function siteOf(root: Node, pointer: string): ErrorSite {
  const start = { ...root.span, length: 0 };
  let site: ErrorSite = {
    node: root,
    subject: "The file",
    anchor: start,
    discard: () => Object.assign(root, { flawed: true }),
  };
  let owner = "the file";
  for (const segment of pointer.split("/").slice(1)) {
    const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
    const parent = site.node;
    const entry = parent.kind === "map" ? parent.entries.get(key) : undefined;
    const node = parent.kind === "list" ? parent.items[Number(key)] : entry?.value;
    if (!node) break;
    const broken: Node = { kind: "broken", span: node.span };
    if (parent.kind === "list") {
      const discard = (): unknown => parent.items.splice(Number(key), 1, broken);
      site = { node, subject: `An item of ${owner}`, anchor: node.span, discard };
    } else if (parent.kind === "map" && entry) {
      owner = `\`${key}\``;
      const discard = (): unknown => parent.entries.set(key, { key: entry.key, value: broken });
      site = { node, subject: owner, anchor: entry.key.span, discard };
    }
  }
  return site;
}
