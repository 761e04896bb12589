/**
 * A bare repository that lasts for one command or one attempt. Prompts and logs pass through it, and so never enter the
 * user's own, from which a push could take them to `origin`.
 */
import { appendFileSync, copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Repository } from "#workspace/git/repository.ts";
import type { GitOptions } from "#workspace/git/run.ts";

export interface ScratchOptions {
  /** Its git settings apply, such as credentials. */
  project: Pick<Repository, "commonDir" | "format">;
  /** The git folder whose objects need not be fetched, and can be pushed. */
  lender?: string;
  parent?: string;
}

/** Over HTTP, a transfer that stands still would otherwise wait for ever. */
export const NETWORK_LIMITS = { GIT_HTTP_LOW_SPEED_LIMIT: "1", GIT_HTTP_LOW_SPEED_TIME: "120" };

export class ScratchRepository {
  readonly folder: string;
  readonly git: GitOptions;

  constructor({ project, lender, parent = tmpdir() }: ScratchOptions) {
    const folder = mkdtempSync(join(parent, "opc-state-"));
    this.folder = folder;
    this.git = { cwd: folder, env: { GIT_DIR: folder, ...NETWORK_LIMITS } };
    for (const name of ["objects/info", "refs", "info"]) mkdirSync(join(folder, name), { recursive: true });
    const settings = [
      `[include]\npath = ${JSON.stringify(join(project.commonDir, "config"))}`,
      "[core]\nrepositoryformatversion = 1\nbare = true\nlogAllRefUpdates = false",
      `[extensions]\nobjectFormat = ${project.format}`,
      "[gc]\nauto = 0\n[maintenance]\nauto = false\n[push]\nfollowTags = false\ngpgSign = false",
    ];
    writeFileSync(join(folder, "config"), `${settings.join("\n")}\n`);
    writeFileSync(join(folder, "HEAD"), "ref: refs/heads/none\n");
    // Stored files come back to the byte, whatever a `.gitattributes` among them says.
    writeFileSync(join(folder, "info/attributes"), "* -text -filter -ident -working-tree-encoding\n");
    if (lender !== undefined) this.borrowFrom(lender);
  }

  borrowFrom(gitDir: string): void {
    appendFileSync(join(this.folder, "objects/info/alternates"), `${join(gitDir, "objects")}\n`);
    if (existsSync(join(gitDir, "shallow"))) copyFileSync(join(gitDir, "shallow"), join(this.folder, "shallow"));
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
