import type { HostId } from "#protocol/hosts.ts";
import { claude } from "./claude/driver.ts";
import { codex } from "./codex/driver.ts";
import { copilot } from "./copilot/driver.ts";
import { cursor } from "./cursor/driver.ts";
import type { Driver } from "./driver.ts";
import { gemini } from "./gemini/driver.ts";
import { opencode } from "./opencode/driver.ts";

export const DRIVERS: Record<HostId, Driver> = { claude, cursor, codex, gemini, copilot, opencode };
