import { ALL_HOSTS, type HostId } from "#protocol/hosts.ts";
import { claude } from "./claude/dialect.ts";
import { codex } from "./codex/dialect.ts";
import { copilot } from "./copilot/dialect.ts";
import { cursor } from "./cursor/dialect.ts";
import type { Dialect, Payload } from "./dialect.ts";
import { gemini } from "./gemini/dialect.ts";
import { opencode } from "./opencode/dialect.ts";

export const DIALECTS: Record<HostId, Dialect> = { claude, cursor, codex, gemini, copilot, opencode };

/** Some hosts also run the hooks that were installed for another, and send them their own payloads. */
export function senderOf(payload: Payload, installedFor: HostId): HostId {
  return ALL_HOSTS.find(({ payloadMarker }) => payloadMarker && payloadMarker in payload)?.id ?? installedFor;
}
