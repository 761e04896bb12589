/** Cents as dollars, such as $12.50. */
export function dollars(cents) {
  return `$${Math.floor(cents / 100)}.${`0${cents % 100}`.substr(-2)}`;
}
