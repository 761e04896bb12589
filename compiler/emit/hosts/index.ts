import type { HostId } from "#protocol/hosts.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import type { HostEmitter } from "./emitter.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";

export const EMITTERS: Record<HostId, HostEmitter> = { claude, cursor, codex, gemini, copilot, opencode };
