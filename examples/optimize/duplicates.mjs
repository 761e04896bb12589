/** The rows whose email address an earlier row already has. */
export function duplicates(rows) {
  return rows.filter((row, index) => rows.filter((other, at) => other.email === row.email && at < index).length > 0);
}
