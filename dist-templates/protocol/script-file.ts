/**
 * `node --test` and Jest would take `test-design.js` or `spec.js` for one of the project's tests, and fail on it.
 * An underscore on the telling side hides it from them.
 */
export function scriptFile(name: string): string {
  const before = /^test-/i.test(name) ? "_" : "";
  const after = /(^|[-_.])(test|spec)$/i.test(name) ? "_" : "";
  return `${before}${name}${after}.js`;
}
