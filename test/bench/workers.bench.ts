import { dirname } from "node:path";
import { serverOf } from "#fleet/server.ts";
import { temporal } from "#fleet/temporal";
import { PACKAGES, TEMPORAL, Team } from "../fleet/support.ts";
import type { Figure } from "./measure.ts";

const RUNS_EACH = 2;
const CALL_SECONDS = 8;

const FILES = {
  ".opc/flows/nap.yaml": { steps: [{ agent: "coder", prompt: `DO: sleep ${CALL_SECONDS}` }] },
  ".opc/flows/few.yaml": { steps: [{ run: "true" }] },
  ".opc/flows/many.yaml": { steps: Array.from({ length: 25 }, (_, index) => ({ id: `step-${index}`, run: "true" })) },
};

/** Runs a second, from when the batch was queued to when its last run was stored as done. */
async function throughput(team, workers) {
  while (team.workers.length < workers) await team.readyWorker();
  const runs = team.submitEach("nap", `with-${workers}`, Array(workers * RUNS_EACH).fill({}));
  const cards = [];
  for (const run of runs) cards.push(await team.reaches(run, "done"));
  return runs.length / (Math.max(...cards.map(({ updated }) => Date.parse(updated))) - Date.parse(cards[0].opened));
}

async function events(team, flow) {
  const { workflow } = await team.reaches(team.submit(flow), "done");
  return team.withClient(async (client) => {
    const handle = client.workflow.getHandle(workflow);
    await handle.result();
    return (await handle.describe()).historyLength;
  });
}

/** Calls a second that the governor lets through and settles, with ten asking at once. */
async function permits(team) {
  const name = team.cards()[0].workflow.split("/")[0];
  const options = { server: serverOf(team.env), name, caps: {}, heartbeatMs: 120_000, root: dirname(PACKAGES) };
  const { governor, configure, close } = await temporal.connect(options);
  await configure({ caps: { concurrent: 100 } });
  const began = performance.now();
  const asking = Array.from({ length: 10 }, async (_, asker) => {
    for (let round = 0; round < 20; round++) {
      const id = `${asker}-${round}`;
      await governor.look("call");
      await governor.take({ id, want: "call", run: "none", epoch: 1, lastsMs: 60_000 });
      await governor.settle(id, 0);
    }
  });
  await Promise.all(asking).finally(close);
  return 200_000 / (performance.now() - began);
}

export default async function measure(): Promise<Figure[]> {
  if (!TEMPORAL) {
    console.log("  skipped: there is no `temporal` on the PATH");
    return [];
  }
  const team = new Team(FILES);
  try {
    await team.startServer();
    await team.readyWorker();
    const [few, many] = [await events(team, "few"), await events(team, "many")];
    const [one, four] = [await throughput(team, 1), await throughput(team, 4)];
    console.log(`  The governor gave ${Math.round(await permits(team))} permits a second.`);
    return [
      { name: "the throughput of 4 workers, against one", value: four / one, unit: "x", atLeast: 3.4 },
      {
        name: `Temporal's history of a run of 25 steps, against one (${few} events)`,
        value: many / few,
        unit: "x",
        atMost: 1,
      },
    ];
  } finally {
    await team.end();
  }
}
