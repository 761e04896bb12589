import { MAX_NESTING } from "#protocol/limits.ts";

/** The value of YAML that a run is given. It throws an error that says why not, and past a limit it does so at once. */
export async function parseYaml(written: string): Promise<unknown> {
  const { Lexer, Parser, parse } = (await import("yaml")).default;
  const text = written.replace(/\r\n?/g, "\n");
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_NESTING) throw new Error(`It is nested more than the limit of ${MAX_NESTING} deep.`);
  }
  return parse(text, { merge: true, logLevel: "error" });
}
