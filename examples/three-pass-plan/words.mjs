/** The words of a text, in order. */
export function words(text) {
  return text.match(/\p{Letter}+/gu) ?? [];
}
