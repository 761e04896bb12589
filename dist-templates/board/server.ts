/** The board's web server. A page is rendered whole for each request, and the browser asks again to stay current. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { digest } from "#system/digest.ts";
import { EXIT, errnoOf, explainError, OpcError } from "#system/errors.ts";
import { Access, isFromBoard, LOOPBACK } from "./access.ts";
import { act } from "./actions.ts";
import { boardPage, type Sources } from "./pages/page.ts";

const LARGEST_FORM = 2 ** 20;
/** Below the ports that systems hand out by themselves. */
const PORTS = { first: 20_000, count: 10_000 };

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cache-control": "no-store",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

export interface BoardOptions {
  root: string;
  sources: Sources;
  /** The bundle of `browser/`. */
  script: string;
  port?: number;
}

export interface Board {
  url: string;
  /** An address that works once. */
  urlToOpen(): string;
  close(): void;
}

interface Reply {
  status: number;
  body?: string;
  type?: string;
  headers?: Record<string, string>;
}

export async function startBoard(options: BoardOptions): Promise<Board> {
  const access = new Access();
  const server = createServer(async (request, response) => {
    const { status, body, type = "text/plain", headers } = await reply(request, access, options).catch(errorReply);
    response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8`, ...headers }).end(body);
  });
  await listen(server, options);
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/?token=${access.token}`,
    urlToOpen: () => `${origin}/?once=${access.newPass()}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** A project has the same port each time while that is free, so that open tabs find the board after a restart. */
async function listen(server: Server, { root, port }: BoardOptions): Promise<void> {
  const listenOn = (wanted: number): Promise<unknown> => once(server.listen(wanted, LOOPBACK), "listening");
  try {
    await listenOn(port ?? PORTS.first + (Number.parseInt(digest(root).slice(0, 8), 16) % PORTS.count));
  } catch (error) {
    if (port === undefined) return void (await listenOn(0));
    const cause = errnoOf(error) === "EADDRINUSE" ? "is in use" : `cannot be used (${errnoOf(error)})`;
    throw new OpcError("port", `Port ${port} ${cause}. Give --port another, or leave it out.`);
  }
}

async function reply(
  request: IncomingMessage,
  access: Access,
  { root, sources, script }: BoardOptions,
): Promise<Reply> {
  if (!isFromBoard(request)) return { status: 403, body: "The board answers only its own pages, on this machine." };
  const [path, search] = (request.url ?? "").split(/\?(.*)/s);
  const query = new URLSearchParams(search);
  if (access.usePass(query.get("once"))) return { status: 303, headers: { location: `/?token=${access.token}` } };
  if (!access.hasToken(query)) {
    return { status: 403, body: "This address has no valid token. Open the one that `opc ui` printed last." };
  }
  switch (`${request.method === "HEAD" ? "GET" : request.method} ${path}`) {
    case "GET /": {
      const { body, found } = await boardPage(root, sources, query);
      const etag = `"${digest(body)}"`;
      if (request.headers["if-none-match"] === etag) return { status: 304, headers: { etag } };
      return { status: found ? 200 : 404, type: "text/html", body, headers: { etag } };
    }
    case "GET /board.js":
      return { status: 200, type: "text/javascript", body: script };
    case "POST /act": {
      const source = query.has("fleet") ? sources.fleet : sources.project;
      return { status: 200, body: await act(source, query.get("run") ?? "", query.get("wait"), await formOf(request)) };
    }
    default:
      return { status: 404, body: "The board has no such page." };
  }
}

async function formOf(request: IncomingMessage): Promise<URLSearchParams> {
  let text = "";
  for await (const piece of request.setEncoding("utf8")) if (text.length <= LARGEST_FORM) text += piece;
  if (text.length <= LARGEST_FORM) return new URLSearchParams(text);
  throw new OpcError("usage", "That is more than 1 MB. Put long text in a file, and name the file.", EXIT.usage);
}

function errorReply(error: unknown): Reply {
  if (process.env.OPC_DEBUG) console.error(error);
  const { code, exit, message } = explainError(error);
  return { status: code === "internal" ? 500 : exit === EXIT.usage ? 400 : 409, body: message };
}
