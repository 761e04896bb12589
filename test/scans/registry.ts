import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished, vi } from "vitest";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

/** What each kind of registry says of a package that was first published at `created`. */
function pageFor(url, created) {
  if (url.endsWith("/@v/list")) return "v1.10.0\nv1.2.0\n";
  if (url.endsWith(".info"))
    return JSON.stringify({ Version: "v1", Time: url.includes("1.2.0") ? created : daysAgo(1) });
  if (url.includes("/crates/"))
    return [created, daysAgo(1)].map((pubtime) => JSON.stringify({ vers: "1", pubtime })).join("\n");
  if (url.includes("/info/")) return "---\n1.0.0 |checksum:0\n";
  if (url.includes("/api/v1/")) return JSON.stringify([{ created_at: daysAgo(1) }, { created_at: created }]);
  if (url.endsWith("maven-metadata.xml")) {
    return "<metadata><versioning><versions><version>1.0</version><version>2.0</version></versions></versioning></metadata>";
  }
  return JSON.stringify({ time: { created }, files: [{ "upload-time": daysAgo(1) }, { "upload-time": created }] });
}

/**
 * A registry of every kind, which answers by the package's name. It is also the proxy for every other host, so no
 * request leaves this machine.
 */
export async function registry() {
  const requests = [];
  const server = createServer(({ url, headers, method }, response) => {
    if (method === "GET") requests.push(headers.authorization ? `${url} ${headers.authorization}` : url);
    const [, age] = /(old|young)/.exec(url) ?? [];
    const created = daysAgo(age === "old" ? 400 : 3);
    if (url.includes("broken")) response.writeHead(503).end();
    else if (url === "/bucket/") response.end("Front page");
    else if (/^\/(bucket|closed)\//.test(url)) response.writeHead(403).end();
    else if (url.includes("portal")) response.end("<html>Sign in</html>");
    else if (url.includes("undated")) response.end('<a href="undated-1.0.tar.gz">undated-1.0.tar.gz</a>');
    else if (!age) response.writeHead(404).end();
    else response.writeHead(200, { "last-modified": new Date(created).toUTCString() }).end(pageFor(url, created));
  });
  server.on("connect", ({ url }, socket) => {
    requests.push(`CONNECT ${url}`);
    socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  for (const name of Object.keys(process.env))
    if (/proxy$|^(cargo|bundle)_|^go/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("ALL_PROXY", `http://${host}`);
  vi.stubEnv("NO_PROXY", "127.0.0.1");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(() => {
    vi.unstubAllEnvs();
    close();
  });
  return { host, url: `http://${host}`, requests, close };
}
