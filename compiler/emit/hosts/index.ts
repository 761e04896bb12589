import type { HostId } from "#protocol/hosts.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { cursor } from "./cursor.ts";
import type { HostEmitter } from "./emitter.ts";

export const EMITTERS: Record<HostId, HostEmitter> = { claude, cursor, codex };
