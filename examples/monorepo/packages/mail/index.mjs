/** A few characters of a message, for a list of search results. */
export function preview(text, from, length) {
  return text.substr(from, length);
}
