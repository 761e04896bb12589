/**
 * GitHub's API for one repository, from its documentation, over a bare git repository. GraphQL runs against the schema
 * that GitHub publishes. gh speaks plain HTTP to github.localhost, and is given this server as its proxy.
 */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { buildSchema, type GraphQLSchema, graphql } from "graphql";
import { REPOSITORY } from "#support/sandbox.ts";

export const HOST = "github.localhost";
export const SITE = `http://${HOST}/acme/shop`;
export const TOKEN = "made-up-token";

const SCHEMA = join(REPOSITORY, "node_modules/@octokit/graphql-schema/schema.graphql");
let schema: GraphQLSchema | undefined;

export const RATE_LIMITED = {
  status: 403,
  headers: { "x-ratelimit-remaining": "0", "retry-after": "1" },
  body: { message: "You have exceeded a secondary rate limit. Please wait a few minutes before you try again." },
};
const refusal = (status, message) => ({ status, body: { message } });
const userOf = (login) => ({ login, type: login.endsWith("[bot]") ? "Bot" : "User" });

export class GitHub {
  /** The signed-in user is "me". Whoever is not listed can only read. */
  access = { me: "write", lead: "admin" };
  issues = {};
  pulls = [];
  /** Each is `{ number, by, body }`; a review has `state` and `commit` too, and a thread `path` and `comments`. */
  comments = [];
  reviews = [];
  threads = [];
  /** The checks that the branch protection of main requires, and those that a ruleset does. */
  required = { classic: [], ruleset: [] };
  /** Given a commit and how often its checks have been asked for. A check is `{ name, result, log, run }`. */
  checks = (_commit, _looks) => [{ name: "test", result: "success" }];
  workflows = (_commit, _looks) => [];
  /** Sees each request first, as "POST /pulls" or "graphql FIELD", and may answer it. `serve` answers as usual. */
  intercept = (_request, _serve) => undefined;
  requests = [];
  #looks = new Map();
  #logs = [];
  #bare;
  #server = createServer(async (request, response) => {
    const { status = 200, headers, body } = await this.#answer(request);
    response.writeHead(status, {
      "content-type": typeof body === "string" ? "text/plain" : "application/json",
      ...headers,
    });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });

  constructor(bare) {
    this.#bare = bare;
  }

  /** Gives the environment in which gh talks to it, and to nothing else. */
  async listen() {
    await new Promise((ready) => this.#server.listen(0, "127.0.0.1", ready));
    const proxy = `http://127.0.0.1:${this.#server.address().port}`;
    const quiet = { GH_NO_UPDATE_NOTIFIER: "1", GH_TELEMETRY: "0", DO_NOT_TRACK: "1" };
    return { GH_HOST: HOST, GH_TOKEN: TOKEN, HTTP_PROXY: proxy, HTTPS_PROXY: proxy, ...quiet };
  }

  close() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  #git(...args) {
    return spawnSync("git", ["--git-dir", this.#bare, ...args], { encoding: "utf8" });
  }

  git(...args) {
    return this.#git(...args).stdout.trim();
  }

  tip(branch) {
    return this.git("rev-parse", "--verify", "--quiet", `refs/heads/${branch}`);
  }

  async #answer(request) {
    const url = new URL(request.url, `http://api.${HOST}`);
    const sent = JSON.parse((await text(request)) || "{}");
    const path = decodeURIComponent(url.pathname).replace("/repos/acme/shop", "");
    if (path.startsWith("/blob/")) return { body: this.#logs[path.slice("/blob/".length)] };
    if (request.headers.authorization !== `token ${TOKEN}`) return refusal(401, "Bad credentials");
    const field = /pullRequests|reviewThreads|statusCheckRollup|addPullRequestReviewThreadReply|viewerPermission/;
    const name = path === "/graphql" ? `graphql ${field.exec(sent.query)}` : `${request.method} ${path}`;
    this.requests.push(name);
    const serve = () => (path === "/graphql" ? this.#graphql(sent) : this.#rest(name, sent, url));
    return (await this.intercept(name, serve)) ?? serve();
  }

  #rest(name, sent, url) {
    const routes = {
      "GET /collaborators/(.+)/permission": (login) =>
        login.endsWith("[bot]")
          ? refusal(404, `${login} is not a user`)
          : { body: { permission: this.access[login] ?? "read" } },
      "GET /issues/(\\d+)": (number) => {
        const { by, ...issue } = this.issues[number] ?? {};
        if (!by) return refusal(404, "Not Found");
        return { body: { html_url: `${SITE}/issues/${number}`, state: "open", user: userOf(by), ...issue } };
      },
      "GET /issues/(\\d+)/comments": (number) => restPage(this.#listed("comments", "IC", number), url),
      "POST /issues/(\\d+)/comments": (number) => {
        this.comments.push({ number: Number(number), by: "me", body: sent.body });
        return { status: 201, body: {} };
      },
      "GET /pulls/(\\d+)/reviews": (number) => restPage(this.#listed("reviews", "PRR", number), url),
      "POST /pulls": () => {
        const isTaken = this.pulls.some(({ head, state, fork }) => head === sent.head && state === "OPEN" && !fork);
        if (isTaken || !this.tip(sent.head) || !sent.title) return refusal(422, "Validation Failed");
        this.pulls.push({ number: 100 + this.pulls.length, state: "OPEN", ...sent });
        return { status: 201, body: {} };
      },
      "PUT /pulls/(\\d+)/merge": (number) => {
        const pull = this.pulls.find((it) => it.number === Number(number));
        if (pull.state !== "OPEN") return refusal(405, "Pull Request is not mergeable");
        if (sent.sha !== this.tip(pull.head)) return refusal(409, "Head branch was modified.");
        Object.assign(pull, { state: "MERGED", merged: sent });
        return { body: { merged: true } };
      },
      "GET /branches/(.+)": () => {
        const protection = { required_status_checks: { contexts: this.required.classic } };
        return { body: { protected: Object.values(this.required).flat().length > 0, protection } };
      },
      "GET /rules/branches/(.+)": () => {
        const parameters = { required_status_checks: this.required.ruleset.map((context) => ({ context })) };
        return restPage([{ type: "deletion" }, { type: "required_status_checks", parameters }], url);
      },
      "GET /actions/runs": () => {
        const commit = url.searchParams.get("head_sha");
        this.#looks.set(commit, (this.#looks.get(commit) ?? 0) + 1);
        const runs = this.workflows(commit, this.#looks.get(commit)).map(({ name, result, run = 1 }) => ({
          ...{ id: run, name, workflow_id: 7, event: "pull_request", html_url: `${SITE}/actions/runs/${run}` },
          ...{ status: result ? "completed" : "in_progress", conclusion: result ?? null },
        }));
        return { body: { total_count: runs.length, workflow_runs: runs } };
      },
      "GET /actions/jobs/(\\d+)/logs": (id) => ({
        status: 302,
        headers: { location: `http://logs.${HOST}/blob/${id}` },
        body: "",
      }),
    };
    for (const [pattern, route] of Object.entries(routes)) {
      const found = new RegExp(`^${pattern}$`).exec(name);
      if (found) return route(found[1]);
    }
    return refusal(404, "Not Found");
  }

  #listed(kind, prefix, number) {
    return this[kind].flatMap(({ by, ...it }, index) =>
      // Everybody has a badge that looks like access, and is not.
      it.number === Number(number)
        ? { ...it, node_id: `${prefix}_${index}`, user: userOf(by), author_association: "MEMBER" }
        : [],
    );
  }

  async #graphql({ query, variables }) {
    schema ??= buildSchema(readFileSync(SCHEMA, "utf8"), { assumeValid: true });
    const repository = {
      ...{ url: SITE, nameWithOwner: "acme/shop", defaultBranchRef: { name: "main" } },
      ...{ viewerPermission: this.access.me.toUpperCase(), viewerDefaultMergeMethod: "SQUASH" },
      pullRequests: ({ headRefName }) => ({
        nodes: this.pulls.filter(({ head }) => head === headRefName).map((it) => this.#pull(it)),
      }),
      pullRequest: ({ number }) => this.#pull(this.pulls.find((it) => it.number === number)),
      object: ({ oid }) => {
        const checks = this.checks(oid, this.#looks.get(oid)).map((check) => this.#check(check));
        const contexts = (paging) => connection(checks, paging);
        return { __typename: "Commit", statusCheckRollup: checks.length > 0 ? { contexts } : null };
      },
    };
    const rootValue = {
      repository: ({ owner, name }) => (`${owner}/${name}` === "acme/shop" ? repository : null),
      addPullRequestReviewThreadReply: ({ input }) => {
        this.threads[input.pullRequestReviewThreadId.slice("PRRT_".length)].comments.push({
          by: "me",
          body: input.body,
        });
        return { comment: { id: "new" } };
      },
    };
    return { body: await graphql({ schema, source: query, variableValues: variables, rootValue }) };
  }

  #pull({ number, state, head, base, fork = false, blocked = false }) {
    const oid = this.tip(head) || "0".repeat(40);
    const conflicts = this.#git("merge-tree", "--write-tree", base, oid).status === 1;
    const opinions = this.reviews.filter(
      (it) => it.number === number && this.access[it.by] && it.state !== "COMMENTED",
    );
    const events = [this.comments, this.reviews, ...this.threads.map(({ comments }) => comments)].flat().length;
    const threads = this.threads.map(({ path, line = null, resolved = false, comments }, index) => ({
      ...{ id: `PRRT_${index}`, path, line, isResolved: resolved },
      comments: {
        nodes: comments.map(({ by, body }, at) => ({
          ...{ id: `PRRC_${index}_${at}`, body, state: "SUBMITTED" },
          author: { __typename: userOf(by).type, login: by.replace("[bot]", "") },
        })),
      },
    }));
    return {
      ...{ number, state, url: `${SITE}/pull/${number}`, isDraft: false, isCrossRepository: fork },
      ...{ baseRefName: base, headRefOid: oid, headRef: { target: { __typename: "Commit", oid } } },
      mergeable: state !== "OPEN" ? "UNKNOWN" : conflicts ? "CONFLICTING" : "MERGEABLE",
      mergeStateStatus: conflicts ? "DIRTY" : blocked ? "BLOCKED" : "CLEAN",
      updatedAt: new Date(events * 1000).toISOString(),
      latestOpinionatedReviews: {
        nodes: [
          ...new Map(opinions.map(({ by, state, commit }) => [by, { state, commit: { oid: commit ?? oid } }])).values(),
        ],
      },
      reviewThreads: (paging) => connection(threads, paging),
    };
  }

  /** With `status`, it is a commit status from another service, and otherwise a job of Actions. */
  #check({ name, result, status, log = "", run = 1 }) {
    if (!this.#logs.includes(log)) this.#logs.push(log);
    if (status) return { __typename: "StatusContext", context: name, state: status.toUpperCase(), description: log };
    return {
      ...{
        __typename: "CheckRun",
        name,
        databaseId: this.#logs.indexOf(log),
        detailsUrl: `${SITE}/actions/runs/${run}`,
      },
      ...{ status: result ? "COMPLETED" : "IN_PROGRESS", conclusion: result?.toUpperCase() },
      checkSuite: { workflowRun: { databaseId: run, event: "pull_request", workflow: { databaseId: 7 } } },
    };
  }
}

function restPage(items, url) {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const page = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(page + 1));
  const headers = items.length > page * size ? { link: `<${next}>; rel="next"` } : {};
  return { headers, body: items.slice((page - 1) * size, page * size) };
}

function connection(items, { first, after }) {
  const end = Number(after ?? 0) + first;
  return {
    nodes: items.slice(end - first, end),
    pageInfo: { hasNextPage: end < items.length, endCursor: String(end) },
  };
}
