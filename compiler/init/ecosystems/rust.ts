import { ciText } from "../ci.ts";
import type { Ecosystem } from "../ecosystem.ts";

export const rust: Ecosystem = {
  programs: /\b(cargo|rustfmt)\b/i,

  recognise(folder) {
    if (!folder.has("Cargo.toml")) return undefined;
    // Without it, cargo takes only the root package, or the default members.
    const all = "workspace" in folder.toml("Cargo.toml") ? " --workspace" : "";
    const ci = ciText(folder);
    const deniesWarnings = /(-D ?|--deny[ =])(warnings|clippy::all)/.test(ci) && ci.includes("clippy");
    const isFormatted = folder.has("rustfmt.toml", ".rustfmt.toml") || /\bcargo (\+\S+ )?fmt\b|\brustfmt\b/.test(ci);
    const commands = {
      test: `cargo test${all}`,
      lint: `cargo clippy${all}${deniesWarnings ? " -- -D warnings" : ""}`,
      typecheck: `cargo check${all}`,
      format_check: isFormatted ? "cargo fmt --all --check" : undefined,
      setup: folder.has("Cargo.lock") ? "cargo fetch --locked" : undefined,
    };
    return { kind: "Rust", commands };
  },
};
