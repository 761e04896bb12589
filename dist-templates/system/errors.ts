export const EXIT = { ok: 0, failed: 1, usage: 2, waiting: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A problem that the user can fix. Its message names the cause and the hint; any other error is a bug in opc. */
export class OpcError extends Error {
  readonly code: string;
  readonly exit: ExitCode;

  constructor(code: string, message: string, exit: ExitCode = EXIT.failed) {
    super(message);
    this.code = code;
    this.exit = exit;
  }
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error && "code" in error ? String(error.code) : undefined;
}

const DISK_FULL = "the disk is full. Free some space";
const NOT_ALLOWED = "permission was refused. Check the owner and mode of the file and its folder";
const SYSTEM_CAUSES: Record<string, string> = {
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EFBIG: "the file is larger than this system allows. Raise the limit",
  EROFS: "the folder is read-only. Make it writable",
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  ENOENT: "it does not exist. Check the path",
  EEXIST: "a file is in the way. Move or delete it",
  EISDIR: "it is a folder, not a file. Check the path",
  ENOTDIR: "part of the path is a file, not a folder. Check the path",
};

export function explainError(error: unknown): OpcError {
  if (error instanceof OpcError) return error;
  const errno = errnoOf(error) ?? "";
  if (Object.hasOwn(SYSTEM_CAUSES, errno)) {
    const { path = "a file", syscall } = error as NodeJS.ErrnoException;
    // When Node makes a folder with its parents, it reports a read-only disk as ENOENT.
    const cause = SYSTEM_CAUSES[errno === "ENOENT" && syscall === "mkdir" ? "EROFS" : errno];
    return new OpcError("file-system", `Could not use ${path}: ${cause}, then try again.`);
  }
  const message = error instanceof Error ? error.message : String(error);
  return new OpcError("internal", `opc hit a bug: ${message}\nSet OPC_DEBUG=1 to see where, and please report it.`);
}

/** For work that opc can do without: undefined if it throws. */
export function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
