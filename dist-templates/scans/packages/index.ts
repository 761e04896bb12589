import { cargo } from "./cargo.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { go } from "./go.ts";
import { maven } from "./maven.ts";
import { npm } from "./npm.ts";
import { pypi } from "./pypi.ts";
import { rubygems } from "./rubygems.ts";

export const ECOSYSTEMS = { npm, pypi, cargo, go, rubygems, maven } satisfies Record<string, Ecosystem>;
