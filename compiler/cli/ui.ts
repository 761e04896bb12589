/** `opc ui`. */
import { once } from "node:events";
import { FleetRuns } from "#board/fleet-runs.ts";
import { ProjectRuns } from "#board/project-runs.ts";
import { startBoard } from "#board/server.ts";
import { respond } from "#cli/program.ts";
import { refuseSpawnedAgent } from "#cli/running/current-run.ts";
import { type Fleet, openFleet } from "#fleet/fleet.ts";
import type { FleetSettings } from "#protocol/fleet.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { catchInterrupts } from "#system/interrupt.ts";
import { requireRoot } from "#system/project.ts";
import { readPackageFile } from "../package-files.ts";
import { fleetSettings, mayHaveFleet } from "./fleet/open.ts";

export interface UiOptions {
  json?: boolean;
  open: boolean;
  port?: string;
}

export async function ui(options: UiOptions): Promise<void> {
  refuseSpawnedAgent("start the board");
  const root = requireRoot();
  const port = options.port === undefined ? undefined : portOf(options.port);
  const sources = { project: new ProjectRuns(root), fleet: new FleetRuns(root, fleetFinder(root)) };
  const board = await startBoard({ root, sources, port, script: readPackageFile("dist/board.js") });
  const { signal, release } = catchInterrupts();

  const about = "Whoever has this address can decide for your runs. Ctrl-C ends the board, and no run.";
  respond(options, { value: { url: board.url }, text: `The board is at ${board.url}\n${about}` });
  // Without a browser, as over SSH, the printed address is all that is needed.
  if (options.open) void openInBrowser(board.urlToOpen()).catch(() => {});
  await once(signal, "abort");
  release();
  board.close();
}

/** The settings are read once, as that may take a compilation. `opc fleet dev` may start at any time. */
function fleetFinder(root: string): () => Promise<Fleet | undefined> {
  let read: { settings?: FleetSettings } | undefined;
  return async () => {
    if (!mayHaveFleet(root)) return undefined;
    read ??= { settings: await fleetSettings(root) };
    return openFleet(root, read.settings);
  };
}

function portOf(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) < 2 ** 16) return Number(typed);
  throw new OpcError("usage", `--port takes a number up to 65535, but was given "${typed}".`, EXIT.usage);
}

async function openInBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  await once(await open(url), "spawn");
}
