import { type Directories, UNKNOWN } from "./act.ts";

/** `C:\a` and `/c:/a` both become `/c:/a`, so that one kind of path serves every system. */
export function portablePath(path: string): string {
  const drive = /^\/?([a-z]):[\\/]/i.exec(path);
  return drive ? `/${drive[1]?.toLowerCase()}:/${path.slice(drive[0].length).replaceAll("\\", "/")}` : path;
}

export function isLocated(path: string): boolean {
  return !path.startsWith(UNKNOWN);
}

export function segmentsOf(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "");
}

export function resolvePath(folder: string, written: string): string {
  const path = portablePath(written);
  const joined = path.startsWith("/") || !isLocated(path) ? path : `${folder}/${path}`;
  const start = isLocated(joined) ? "" : (joined.split("/", 1)[0] ?? "");
  const kept: string[] = [];
  for (const segment of segmentsOf(joined.slice(start.length))) {
    if (segment === "..") kept.pop();
    else if (segment !== ".") kept.push(segment);
  }
  return [start, ...kept].join("/") || "/";
}

/** What is left of `path` below `folder`: empty for the folder itself, undefined for a path outside it. */
export function below(folder: string, path: string): string | undefined {
  if (path === folder) return "";
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

export function baseName(path: string): string {
  return segmentsOf(path).at(-1) ?? "";
}

/** A path as a person would write it. */
export function showPath(path: string, dirs: Directories): string {
  const inProject = below(dirs.root, path);
  const inHome = below(dirs.home, path);
  const short = inProject === undefined ? (inHome === undefined ? path : `~/${inHome}`) : inProject || ".";
  return short.replaceAll(UNKNOWN, "…");
}
