import { afterAll, beforeAll, onTestFinished } from "vitest";
import { Hooked } from "./hooked.ts";

/** Installs a project once for a file of tests, and gives a function that makes a copy for one test. */
export function installedOnce(files) {
  let original: Hooked;
  beforeAll(() => {
    original = Hooked.installed(files);
  });
  afterAll(() => original.remove());
  return () => {
    const copy = original.copy();
    onTestFinished(() => copy.remove());
    return copy;
  };
}
