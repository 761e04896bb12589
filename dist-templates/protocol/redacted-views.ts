import { mapTexts, redactValues } from "./redact.ts";

/** These name things, and are compared or looked up. */
const NAMES = new Set(
  "ticket address tree kind flow step gate judges key role verdict severity status wait choices targets schema undone".split(
    " ",
  ),
);

/**
 * Shows a script's objects without the secrets that it was given. An object keeps one view for good, because steps and
 * findings are told apart by identity. While no secret is known, an object is its own view.
 */
export class RedactedViews {
  readonly #values = new Set<string>();
  readonly #views = new WeakMap<object, { view: Record<string, unknown>; version: number }>();
  #version = 0;

  get values(): string[] {
    return [...this.#values];
  }

  learn(values: readonly string[]): void {
    for (const value of values) this.#values.add(value);
    this.invalidate();
  }

  /** To be called when the script has run on, and may have changed its objects. */
  invalidate(): void {
    this.#version++;
  }

  /** For the script's own shapes: effects and the trace. */
  of<T>(value: T): T {
    if (this.#values.size === 0) return value;
    if (typeof value === "string") return redactValues(value, this.#values) as T;
    if (typeof value !== "object" || value === null) return value;

    const earlier = this.#views.get(value);
    if (earlier?.version === this.#version) return earlier.view as T;
    const view = earlier?.view ?? ((Array.isArray(value) ? [] : {}) as Record<string, unknown>);
    this.#views.set(value, { view, version: this.#version });
    if (Array.isArray(value)) view.length = value.length;
    for (const [key, item] of Object.entries(value)) view[key] = NAMES.has(key) ? item : this.of(item);
    return view as T;
  }

  /** For data of any shape, in which a key says nothing about its value. */
  ofData<T>(value: T): T {
    return this.#values.size === 0 ? value : mapTexts(value, (text) => redactValues(text, this.#values));
  }
}
