/** What clients and workflows call things. Running workflows know these names, so they never change. */
export const RUN = "opcRun";
export const GOVERNOR = "opcGovernor";

export const WAKE = "wake";
export const FOLLOW = "follow";

export const LOOK = "look";
export const TAKE = "take";
export const SETTLE = "settle";
export const FORGET = "forget";
export const CONFIGURE = "configure";
/** The type of the failure with which the governor refuses a permit. */
export const REFUSED = "Refused";
