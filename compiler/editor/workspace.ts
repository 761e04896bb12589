/** Which projects a file belongs to. An editor may have several open, and a pack may serve more than one. */
import { readdirSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { ifPossible } from "#system/errors.ts";
import { findRoot } from "#system/project.ts";
import { FOLDERS, librarySourceRoot } from "../load/source-root.ts";
import { exists, isFolder } from "../load/sources.ts";
import { EditedProject, identify } from "./edited-project.ts";
import { Files, isSameFile, namesBelow, realPath } from "./files.ts";

/** How far below a folder of the workspace a project is looked for. */
const SEARCH_DEPTH = 4;
const PACK_FOLDERS = [...Object.values(FOLDERS), "tests", "evals"];
const SETTINGS = ["opc.yaml", "opc.yml"];
const OUTPUTS = /[\\/]\.opc[\\/](dist|runs)[\\/]/;

export class Workspace {
  readonly files = new Files();
  #folders: string[] = [];
  readonly #projects = new Map<string, EditedProject>();
  readonly #packs = new Map<string, EditedProject>();
  #searched = false;

  get folders(): readonly string[] {
    return this.#folders;
  }

  setFolders(folders: string[]): void {
    this.#folders = folders;
    this.#searched = false;
  }

  /** Whether a change on disk can matter to a project that is known. It is cheap, as a checkout changes thousands of files. */
  isSource(path: string): boolean {
    return (
      !OUTPUTS.test(path) &&
      [...this.#projects.values(), ...this.#packs.values()].some((project) => project.watches(path))
    );
  }

  /** The projects that read the file. The first is the one that answers questions about it. */
  projectsOf(path: string): EditedProject[] {
    const library = librarySourceRoot().folder;
    if (namesBelow(library, path)) return [this.#pack(library)];
    if (OUTPUTS.test(path)) return [];

    const root = findRoot(dirname(path));
    const nearest = root === undefined ? undefined : this.#project(root);
    const own = nearest && path.startsWith(join(nearest.root, ".opc", sep)) ? [nearest] : [];
    const packFolder = packFolderOf(path);
    if (packFolder && own.length === 0 && !this.#searched) this.findProjects();

    const others = [...this.#projects.values()].filter((project) => !own.includes(project));
    const found = [...own, ...others.filter((project) => reads(project, path, project === nearest))];
    const isPack = packFolder && SETTINGS.some((name) => exists(join(packFolder, name)));
    return found.length === 0 && isPack ? [this.#pack(packFolder)] : found;
  }

  /** Looks through the workspace's folders for projects that no open file has led to. */
  findProjects(): void {
    this.#searched = true;
    const search = (folder: string, depth: number): void => {
      if (isFolder(join(folder, ".opc"))) this.#project(folder);
      if (depth === SEARCH_DEPTH) return;
      for (const entry of ifPossible(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
        const { name } = entry;
        if (entry.isDirectory() && !name.startsWith(".") && name !== "node_modules")
          search(join(folder, name), depth + 1);
      }
    };
    for (const folder of this.#folders) search(folder, 0);
  }

  #project(root: string): EditedProject {
    const key = realPath(root);
    const project = this.#projects.get(key) ?? new EditedProject(root, this.files);
    this.#projects.set(key, project);
    return project;
  }

  #pack(folder: string): EditedProject {
    const pack = this.#packs.get(folder) ?? new EditedProject(folder, this.files, true);
    this.#packs.set(folder, pack);
    return pack;
  }
}

/** The folder that the file's path would fit as a pack. Many a `roles/` is none of opc's. */
function packFolderOf(path: string): string | undefined {
  if (SETTINGS.includes(basename(path))) return dirname(path);
  return PACK_FOLDERS.includes(basename(dirname(path))) ? dirname(dirname(path)) : undefined;
}

/** A prompt may lie anywhere in a project or a pack, so only resolving the project tells whether a file is one. */
function reads(project: EditedProject, path: string, isNearest: boolean): boolean {
  const names = project.names();
  const inPack = names.sources.packs.some((folder) => namesBelow(folder, path));
  if (inPack && identify(path, names).kind) return true;
  if (!inPack && !isNearest) return false;
  return [...project.resolve({}).sources.paths.values()].some((read) => isSameFile(read, path));
}
