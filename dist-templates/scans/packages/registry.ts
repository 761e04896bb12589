import { OpcError } from "#system/errors.ts";

const TIMEOUT_MS = 30_000;

interface RegistryRequest {
  /** Its address, which may hold a user and a password. */
  registry: string;
  page: string;
  headers: Record<string, string>;
  signal: AbortSignal;
}

interface RegistryPage {
  host: string;
  /** Nothing when the registry has no such page. */
  text?: string;
}

/** Any answer but the page or "not found" leaves the package unjudged, and so throws. No message shows a credential. */
export async function fetchPage({ registry, page, headers, signal }: RegistryRequest): Promise<RegistryPage> {
  const address = `${registry.replace(/\/*$/, "/")}${page}`;
  if (!/^https?:/.test(address) || !URL.canParse(address)) {
    throw new OpcError("registry", "A registry's address is not an http or https URL. Check your registry settings.");
  }
  const url = new URL(address);
  const login = url.username && {
    authorization: basic(decodeURIComponent(url.username), decodeURIComponent(url.password)),
  };
  [url.username, url.password] = ["", ""];
  const { host } = url;
  let status: number;
  try {
    const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const response = await fetch(url, { headers: { ...headers, ...login }, signal: limited });
    const text = await response.text();
    if (response.ok) return { host, text };
    status = response.status;
  } catch (error) {
    const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    throw unusable(
      host,
      `could not be reached (${cause?.code ?? name})`,
      "Check the network and your registry settings",
    );
  }
  if (status === 404) return { host };
  const refused = status === 401 || status === 403;
  throw unusable(host, `answered with status ${status}`, refused ? "Check your credentials for it" : "Wait a little");
}

export function basic(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

export function unusable(host: string, what: string, hint: string): OpcError {
  return new OpcError(
    "registry",
    `New packages were not checked: the registry ${host} ${what}. ${hint}, then try again.`,
  );
}
