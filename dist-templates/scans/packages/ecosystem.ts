import { dirname } from "node:path";
import { parse as parseToml } from "smol-toml";
import { isRecord } from "#protocol/json.ts";
import { OpcError } from "#system/errors.ts";
import { readTextIfPresent } from "#system/files.ts";
import type { ScanContext } from "../scan.ts";

export interface Dependency {
  /** As its registry knows it. */
  name: string;
  /** As the manifest spells it. */
  written: string;
  /** The registry that it is tied to, by name or address. */
  source?: string;
}

export interface NamedRegistry {
  name: string;
  url: string;
}

export interface PackageManifest {
  /** The package that it describes. */
  name?: string;
  /** Only those that come from a registry. */
  dependencies: Dependency[];
  /** Registries that it names itself: one in place of the default, and further ones. */
  registry?: string;
  extraRegistries?: string[];
  namedRegistries?: NamedRegistry[];
}

/** Where a dependency was found. */
export interface ManifestSource {
  path: string;
  manifest: PackageManifest;
  /** All the project's manifests of this kind. */
  others: PackageManifest[];
}

export interface Listing {
  /** The registry's host. */
  registry: string;
  exists: boolean;
  /** When its first version was published, if the registry says. */
  published?: number;
}

export interface Ecosystem {
  manifests: RegExp;
  /** Throws an `OpcError` for a broken manifest. */
  read(path: string, text: string): PackageManifest;
  lookUp(
    dependency: Dependency,
    source: ManifestSource,
    context: Pick<ScanContext, "root" | "folder" | "signal">,
  ): Promise<Listing>;
}

export function parseManifest(path: string, parse: () => unknown): Record<string, unknown> {
  try {
    return tableOf(parse());
  } catch {
    // A parser's message quotes the file, which may hold a password.
    throw new OpcError("scan", `${path} has a syntax error, so its dependencies cannot be checked. Fix it.`);
  }
}

export function readTomlSettings(file: string): Record<string, unknown> {
  const text = readTextIfPresent(file) ?? "";
  return parseManifest(file, () => parseToml(text));
}

/** For `a/b/file`: `.`, `a` and `a/b`. */
export function foldersDownTo(path: string): string[] {
  const folder = dirname(path);
  return folder === "." ? ["."] : [...foldersDownTo(folder), folder];
}

export const tableOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textsOf = (values: unknown[]): string[] => values.filter((value) => typeof value === "string");

export function earliest(dates: unknown[]): number | undefined {
  const times = textsOf(dates).map(Date.parse).filter(Number.isFinite);
  return times.length === 0 ? undefined : times.reduce((a, b) => Math.min(a, b));
}
