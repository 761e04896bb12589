/** The only folder that knows Temporal's packages. `npm run typecheck:fleet` checks it, where they are installed. */
import type { Temporal } from "../queue.ts";
import { connect } from "./client.ts";
import { requirePackages } from "./packages.ts";
import { serve } from "./worker.ts";

export const temporal: Temporal = { requirePackages, connect, serve };
