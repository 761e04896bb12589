import { dollars } from "../money/index.mjs";

/** One line of a receipt. */
export function line(name, cents) {
  return `${name.substr(0, 10)} ${dollars(cents)}`;
}
