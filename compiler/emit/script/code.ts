/** JavaScript as a small tree, printed once: on one line where it fits, else one item a line. */

export type Code = string | Group;

interface Group {
  open: string;
  items: Code[];
  close: string;
  /** Its width on one line. */
  width: number;
  comment?: string;
}

const LINE_WIDTH = 110;

const widthOf = (code: Code): number => (typeof code === "string" ? code.length : code.width);

function group(open: string, items: Code[], close: string): Group {
  const width = items.reduce((sum: number, item) => sum + widthOf(item) + 2, open.length + close.length);
  return { open, items, close, width };
}

export function wrap(before: string, code: Code, after = ""): Code {
  if (typeof code === "string") return before + code + after;
  return {
    ...code,
    open: before + code.open,
    close: code.close + after,
    width: code.width + before.length + after.length,
  };
}

export function list(items: Code[]): Code {
  return group("[", items, "]");
}

/** An object literal, without the fields that are undefined. */
export function object(fields: Fields | [string, Code][]): Code {
  const entries = Array.isArray(fields) ? fields : Object.entries(fields);
  const items = entries.flatMap(([key, value]) => (value === undefined ? [] : [wrap(`${propertyKey(key)}: `, value)]));
  return items.length === 0 ? "{}" : group("{", items, "}");
}

function propertyKey(key: string): string {
  // Written plainly, this one key would set the object's prototype.
  if (key === "__proto__") return `[${quote(key)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : quote(key);
}

export function call(name: string, args: Code[]): Code {
  const [only] = args;
  return args.length === 1 && only !== undefined ? wrap(`${name}(`, only, ")") : group(`${name}(`, args, ")");
}

export function commented(comment: string, code: Code): Code {
  return typeof code === "string" ? code : { ...code, comment: escapeInvisible(comment), width: Infinity };
}

/** A constant. Nothing for undefined, so that it can stand as an optional field of `object`. */
export function literal(value: NonNullable<unknown> | null): Code;
export function literal(value: unknown): Code | undefined;
export function literal(value: unknown): Code | undefined {
  if (value === undefined) return undefined;
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return list(value.map((item: object) => literal(item)));
  if (value === null || typeof value !== "object") return String(value);
  const defined = Object.entries(value).filter(([, item]) => item !== undefined);
  return object(defined.map(([key, item]): [string, Code] => [key, literal(item as object)]));
}

export function quote(text: string): string {
  return escapeInvisible(JSON.stringify(text));
}

/** Line breaks, control characters and direction marks as escapes, so that a script shows what it holds. */
export function escapeInvisible(code: string): string {
  return code.replace(
    /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff]/gu,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Its first line is not indented, as it goes on from where the caller stands. */
export function print(code: Code, indent = ""): string {
  if (typeof code === "string" || code.items.length === 0 || code.width + indent.length <= LINE_WIDTH) {
    return oneLine(code);
  }
  const inner = `${indent}  `;
  const comment = code.comment ? `// ${code.comment}\n${indent}` : "";
  const items = code.items.map((item) => `${inner}${print(item, inner)},\n`);
  return `${comment}${code.open}\n${items.join("")}${indent}${code.close}`;
}

function oneLine(code: Code): string {
  if (typeof code === "string") return code;
  const padding = code.open.endsWith("{") ? " " : "";
  return code.open + padding + code.items.map(oneLine).join(", ") + padding + code.close;
}

export type Fields = Record<string, Code | undefined>;
