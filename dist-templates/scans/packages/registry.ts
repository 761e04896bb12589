import type { Agent } from "node:http";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
// Node's own `fetch` ignores the proxy variables.
import fetch, { type Response } from "node-fetch";
import { getProxyForUrl } from "proxy-from-env";
import { OpcError } from "#system/errors.ts";
import type { Listing } from "./ecosystem.ts";

const TIMEOUT_MS = 30_000;

export interface RegistryRequest {
  /** Its address, which may hold a user and a password. */
  registry: string;
  page: string;
  headers?: Record<string, string>;
  signal: AbortSignal;
}

export interface RegistryPage {
  host: string;
  text: string;
  /** When the page was last changed, if the registry says. */
  modified?: string;
}

/** A page, or nothing where the registry has none. Any other answer leaves the package unjudged, and so throws. */
export async function fetchPage(request: RegistryRequest): Promise<RegistryPage | undefined> {
  const { host, response, text } = await get(request);
  if (response.ok) return { host, text, modified: response.headers.get("last-modified") ?? undefined };
  if (response.status === 404 || response.status === 410) return undefined;
  throw new Refusal(host, response.status);
}

/**
 * Asks each registry in turn, until `lookUp` finds the package in one. A registry on a storage service answers 403 for
 * what it lacks, so a 403 counts as a refusal only if no other has the package and its front page is closed too.
 */
export async function firstListing(
  registries: readonly Omit<RegistryRequest, "page">[],
  lookUp: (registry: Omit<RegistryRequest, "page">) => Promise<Listing | undefined>,
): Promise<Listing> {
  const forbidding: [Omit<RegistryRequest, "page">, Refusal][] = [];
  for (const registry of registries) {
    try {
      const listing = await lookUp(registry);
      if (listing?.exists) return listing;
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 403) throw error;
      forbidding.push([registry, error]);
    }
  }
  for (const [registry, refusal] of forbidding) {
    if (!(await get({ ...registry, page: "" }, "HEAD")).response.ok) throw refusal;
  }
  const hosts = registries.map(({ registry }) => new URL(registry).host);
  return { registry: [...new Set(hosts)].join(" or "), exists: false };
}

/** No message shows a credential. */
async function get(
  { registry, page, headers, signal }: RegistryRequest,
  method = "GET",
): Promise<{ host: string; response: Response; text: string }> {
  const address = `${registry.replace(/\/*$/, "/")}${page}`;
  if (!/^https?:/.test(address) || !URL.canParse(address)) {
    throw new OpcError("registry", "A registry's address is not an http or https URL. Check your registry settings.");
  }
  const url = new URL(address);
  const login = url.username && {
    authorization: basic(decodeURIComponent(url.username), decodeURIComponent(url.password)),
  };
  url.username = "";
  url.password = "";
  try {
    const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const response = await fetch(url, { method, headers: { ...headers, ...login }, signal: limited, agent: proxyFor });
    return { host: url.host, response, text: await response.text() };
  } catch (error) {
    const { name, code } = error as NodeJS.ErrnoException;
    const hint = "Check the network, and your registry and proxy settings";
    throw unusable(url.host, `could not be reached (${code ?? name})`, hint);
  }
}

function proxyFor(url: URL): Agent | undefined {
  const proxy = getProxyForUrl(url.href);
  if (!proxy) return undefined;
  return url.protocol === "https:" ? new HttpsProxyAgent(proxy) : new HttpProxyAgent(proxy);
}

export function basic(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

function unusableMessage(host: string, what: string, hint: string): string {
  return `New packages were not checked: the registry ${host} ${what}. ${hint}, then try again.`;
}

export function unusable(host: string, what: string, hint: string): OpcError {
  return new OpcError("registry", unusableMessage(host, what, hint));
}

class Refusal extends OpcError {
  readonly status: number;

  constructor(host: string, status: number) {
    const hint = [401, 403, 407].includes(status) ? "Check your credentials for it" : "Wait a little";
    super("registry", unusableMessage(host, `answered with status ${status}`, hint));
    this.status = status;
  }
}
