/** Who may use the board: only a browser on this machine that was given its address. The token is never stored. */
import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

export const LOOPBACK = "127.0.0.1";

const newToken = (): string => randomBytes(24).toString("hex");

function isSame(given: string | null, token: string | undefined): boolean {
  const [one, other] = [Buffer.from(given ?? ""), Buffer.from(token ?? "")];
  return token !== undefined && one.length === other.length && timingSafeEqual(one, other);
}

export class Access {
  readonly token = newToken();
  #pass?: string;

  /** Stands for the token once. A browser's command line, which any process can read, gets this instead. */
  newPass(): string {
    this.#pass = newToken();
    return this.#pass;
  }

  usePass(given: string | null): boolean {
    const fits = isSame(given, this.#pass);
    if (fits) this.#pass = undefined;
    return fits;
  }

  hasToken(query: URLSearchParams): boolean {
    return isSame(query.get("token"), this.token);
  }
}

/** `Host` keeps out a site whose name was pointed at this machine, and `Origin` the pages of other sites. */
export function isFromBoard({ method, headers: { host, origin }, socket }: IncomingMessage): boolean {
  const isOwnHost = [LOOPBACK, "localhost"].some((name) => host === `${name}:${socket.localPort}`);
  const onlyReads = method === "GET" || method === "HEAD";
  return isOwnHost && (origin === undefined ? onlyReads : origin === `http://${host}`);
}
