/** The type of `#fleet/temporal`. With this, the rest of opc is type-checked without the optional packages. */
import type { Temporal } from "./queue.ts";

export declare const temporal: Temporal;
