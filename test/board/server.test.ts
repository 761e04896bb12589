import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { OPC } from "#support/sandbox.ts";
import { builtOnce, until } from "../runtime/support.ts";
import { FLOWS, startBoard } from "./support.ts";

const clone = builtOnce(FLOWS);

async function boardOf(p, args?, options?) {
  const board = await startBoard(p, args, options);
  onTestFinished(board.stop);
  return { ...board, origin: new URL(board.url).origin };
}

/** `fetch` would not send a `Host` of our choosing. */
async function ask(url, headers = {}, body?) {
  const [response] = await once(request(url, { method: body ? "POST" : "GET", headers }).end(body), "response");
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

const actionIn = (page, origin) => origin + /id="decide-[^>]*action="([^"]+)"/.exec(page)[1].replaceAll("&amp;", "&");

test("it answers only requests with its token, its own Host and, to change anything, its own Origin", async () => {
  const p = clone();
  p.opc(["run", "ask"]);
  const { url, origin } = await boardOf(p);
  const page = await ask(url);
  const action = actionIn(page.text, origin);
  const journal = p.read(p.journalFile());
  const otherHost = `board.invalid:${new URL(url).port}`;

  const refused = [
    await ask(origin),
    await ask(`${origin}/board.js`),
    await ask(url.replace(/.$/, "x")),
    await ask(`${origin}/?once=`),
    await ask(url, { host: otherHost }),
    await ask(url, { origin: "http://board.invalid" }),
    await ask(action, {}, "choice=approve"),
    await ask(action, { origin: "null" }, "choice=approve"),
    await ask(action, { host: otherHost, origin: `http://${otherHost}` }, "choice=approve"),
    await ask(action.replace(/token=\w+/, "token="), { origin }, "choice=approve"),
  ];

  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
  expect(refused.map(({ status, text }) => [status, text.includes("safe")])).toEqual(refused.map(() => [403, false]));
  expect(page.headers["content-security-policy"]).toMatch(/script-src 'self';.*frame-ancestors 'none'/);
  expect((await ask(`${action}&choice=approve`)).status).toBe(404);
  expect(await ask(action, { origin }, "choice=maybe")).toMatchObject({
    status: 400,
    text: expect.stringContaining("is not one of"),
  });
  expect((await ask(action, { origin }, `choice=approve&note=${"x".repeat(2 ** 21)}`)).text).toContain("1 MB");
  expect(p.read(p.journalFile())).toBe(journal);
  expect((await ask(action, { origin }, "choice=approve")).status).toBe(200);
});

test.skipIf(!existsSync("/proc/net/tcp"))("it listens on 127.0.0.1 alone, and stores its token nowhere", async () => {
  const p = clone();
  const { url } = await boardOf(p);
  const { port, searchParams } = new URL(url);

  const sockets = ["tcp", "tcp6"].map((name) =>
    existsSync(`/proc/net/${name}`) ? readFileSync(`/proc/net/${name}`) : "",
  );
  const listening = new RegExp(`\\w+(?=:${Number(port).toString(16)} 0+:0000 0A)`, "gi");

  expect(sockets.join("").match(listening)).toEqual(["0100007F"]);
  expect((await ask(url)).text).toContain("No runs yet");
  expect(p.exec("grep", ["-r", searchParams.get("token"), p.home]).exit).toBe(1);
});

test.runIf(process.platform === "linux")("the browser is given an address that works once", async () => {
  const p = clone();
  p.addProgram("xdg-open", 'echo "$1" > "$HOME/new"; mv "$HOME/new" "$HOME/opened"');
  const { url, origin } = await boardOf(p, []);
  await until(() => p.exists("../opened"));
  const opened = p.read("../opened").trim();

  expect(opened).not.toContain(new URL(url).searchParams.get("token"));
  expect(origin + (await ask(opened)).headers.location).toBe(url);
  expect((await ask(opened)).status).toBe(403);
});

test("it refuses an agent that opc started and a port that it cannot have, and needs no browser", async () => {
  const p = clone();
  const ui = (args, env = {}) => JSON.parse(p.exec(process.execPath, [OPC, "ui", "--json", ...args], { env }).stdout);
  const first = await boardOf(p, [], { env: { PATH: p.path("../bin") } });
  const second = await boardOf(p);

  expect(ui([], { OPC_TICKET: "build@1" }).error.code).toBe("spawned-agent");
  expect(ui(["--port", "many"]).error.code).toBe("usage");
  expect(ui(["--port", new URL(first.url).port]).error.message).toContain("is in use");
  expect(second.origin).not.toBe(first.origin);
  expect((await ask(first.url)).status).toBe(200);
  expect(await first.stop()).toMatchObject({ exit: 0, stderr: "" });
});

test("after a decision it says what keeps a run from going on", async () => {
  const p = clone();
  p.opc(["run", "ship", "Add coupons", ...p.scenario()]);
  rmSync(p.path("../scenario.json"));
  const { url, origin } = await boardOf(p);
  const approve = async () => (await ask(actionIn((await ask(url)).text, origin), { origin }, "choice=approve")).text;
  const shows = (words) =>
    expect.poll(async () => (await ask(url)).text, { timeout: 90_000, interval: 200 }).toMatch(words);

  await approve();
  await shows(/1 run needs you[\s\S]*is idle[\s\S]*scenario\.json does not exist[\s\S]*Go on/);
  p.must("stop");
  p.submit(p.json(["start", "ship", "Add taxes"]).work[0]);

  expect(await approve()).toContain("Tell its chat to go on.");
  await shows(/is waiting for its chat/);
});

test("a damaged run says so and hides no other, and a long list has pages", async () => {
  const p = clone();
  const ids = [];
  for (let made = 0; made < 18; made++) {
    const run = await p.open("ask");
    await (made === 0 ? run.save() : run.stop());
    ids.push(run.id);
  }
  p.write(p.journalFile(ids[17]), p.read(p.journalFile(ids[17])).replace('"ask"', '"ksa"'));
  const { url } = await boardOf(p);
  const listed = async (query) =>
    [...(await ask(url + query)).text.matchAll(/id="run-project-(.*?)"/g)].map(([, id]) => id);

  expect(await listed("")).toEqual([ids[0], ...ids.slice(3).reverse()]);
  expect(await listed("&list=finished&from=15")).toEqual([ids[2], ids[1]]);
  expect((await ask(url)).text).toMatch(/cannot be read[\s\S]*is damaged/);
  expect(await ask(`${url}&run=../..`)).toMatchObject({
    status: 404,
    text: expect.stringContaining("There is no run"),
  });
});
