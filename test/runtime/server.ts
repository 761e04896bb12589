import { readdirSync } from "node:fs";
import { isAlive, markOf } from "#system/processes.ts";

/** A server that reads its file once, and a client. Each server leaves its process id in ~/servers. */
export const SERVER_FILES = {
  "serve.mjs": `
    import fs from "node:fs";
    import http from "node:http";
    fs.mkdirSync(process.env.HOME + "/servers", { recursive: true });
    fs.writeFileSync(process.env.HOME + "/servers/" + process.pid, "");
    const text = fs.readFileSync(process.argv[2] ?? "app.txt");
    http.createServer((_, reply) => reply.end(text)).listen(process.env.PORT, "127.0.0.1");
    setTimeout(process.exit, 170_000);`,
  "get.mjs": "process.stdout.write(await (await fetch(process.env.URL)).text());\n",
  "app.txt": "one\n",
};

export const APP = { app: { run: "node serve.mjs" } };

/** A step that adds what the service serves to ~/seen. */
export const GET = { run: 'node get.mjs >> "$HOME/seen"', uses: ["app"], env: { URL: "${{ services.app.url }}" } };

export const startedServers = (p) => (p.exists("../servers") ? readdirSync(p.path("../servers")).map(Number) : []);

export const liveServers = (p) => startedServers(p).filter((pid) => isAlive(markOf(pid)) !== false);
