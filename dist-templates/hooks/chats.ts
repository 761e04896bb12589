/** What the hooks remember of one chat between its events. */

import { join } from "node:path";
import { ifPossible } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { writeState } from "./state.ts";

const CHAT_FORMAT = 1;

/** The counts that limit how often a chat's stop is held. */
export interface HeldStops {
  /** How far the agent had got at its last stop. */
  progress: string;
  /** The stops that were objected to since it got that far. */
  times: number;
  /** The stops that rules objected to in this turn. */
  inTurn: number;
}

interface ChatState {
  /** The files when the chat began. */
  began?: { tree: string; snapshot: string };
  /** Its agent has driven a run. That stands in for ownership where a host does not tell commands their chat. */
  drove?: boolean;
  held?: HeldStops;
}

function nameOf(chat: string): string {
  return `.chats/${chat.replace(/[^\w-]/g, "_").slice(0, 100) || "unnamed"}.json`;
}

export function readChat(root: string, chat: string): ChatState {
  const path = `${RUNS_FOLDER}/${nameOf(chat)}`;
  const stored = ifPossible(() => JSON.parse(readText(join(root, path))));
  refuseNewer(stored, CHAT_FORMAT, path, "chat");
  const { format, ...state } = stored ?? {};
  return format === CHAT_FORMAT ? state : {};
}

/** Gives false when it could not be kept. */
export function updateChat(root: string, chat: string, changes: ChatState): boolean {
  const state = { format: CHAT_FORMAT, ...readChat(root, chat), ...changes };
  return writeState(root, nameOf(chat), `${JSON.stringify(state)}\n`);
}
