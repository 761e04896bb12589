/** The board's addresses. Each carries the token. */
import { Markup } from "#views/report/markup.ts";

export type Place = "project" | "fleet";

export class Links {
  readonly #token: string;

  constructor(token: string) {
    this.#token = token;
  }

  /** For an attribute. It is encoded here, because as text its token would be redacted. */
  to(path: string, query: Record<string, string> = {}): Markup {
    return new Markup(`${path}?${new URLSearchParams({ token: this.#token, ...query })}`.replaceAll("&", "&amp;"));
  }

  run(place: Place, run: string, path = "/", more: Record<string, string> = {}): Markup {
    return this.to(path, { run, ...(place === "fleet" && { fleet: "" }), ...more });
  }
}
