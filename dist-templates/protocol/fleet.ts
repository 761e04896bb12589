/** `fleet` of the settings. */
import type { JsonObject } from "./json.ts";

/** At most `count` in any stretch of `per` milliseconds. */
export interface Rate {
  count: number;
  per: number;
}

export interface FleetCaps {
  calls?: Rate;
  starts?: Rate;
  /** In US dollars. */
  cost?: Rate;
  /** Agent calls at one time. */
  concurrent?: number;
}

export interface Schedule {
  flow: string;
  cron: string;
  inputs: JsonObject;
}

export interface FleetSettings {
  /** The git remote that holds runs and claims. A relative path starts at the project root. */
  state: string;
  caps: FleetCaps;
  schedules: Schedule[];
}
