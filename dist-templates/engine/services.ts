/** `services` on a flow, and `uses` on a step. */
import type { Answer, Effect } from "#protocol/effects.ts";
import type { Port } from "#protocol/port.ts";
import { type ServiceSpec, serviceUrl } from "#protocol/services.ts";
import { blocked, evaluate, inside, messageOf, perform, runtime } from "./context.ts";
import { section } from "./prompts.ts";
import type { Context, Expression, Wrapper } from "./types.ts";

interface Service extends Pick<ServiceSpec, "command" | "ready" | "timeoutMs"> {
  env?: Expression<Record<string, string>>;
}

/** The services of one call of a flow. */
export interface FlowServices {
  definitions: Record<string, Service>;
  owner: string;
  /** The last port of each service in each copy of the files. */
  ports: Map<string, number>;
  /** What an expression reads as `services`. */
  addresses(tree: string | undefined): object;
}

/** Lets a flow's steps start these services, and ends them with the flow. */
export function withServices(definitions: Record<string, Service>): Wrapper {
  return async (at, attempt) => {
    const ports = new Map<string, number>();
    const addresses = (tree: string | undefined): object => {
      const getters = Object.keys(definitions).map((name) => [name, { get: () => serviceAddress(ports, name, tree) }]);
      return Object.defineProperties({}, Object.fromEntries(getters));
    };
    const services = { definitions, owner: at.address, ports, addresses };
    const ending = await attempt({ ...at, frame: { ...at.frame, services } });
    // One that cannot be ended now is ended with the run, so the answer changes nothing.
    if (ports.size > 0) await perform(at, { kind: "end-services" });
    return ending;
  };
}

function servicePortKey(name: string, tree: string | undefined): string {
  return JSON.stringify([name, tree]);
}

function serviceAddress(ports: FlowServices["ports"], name: string, tree: string | undefined): object {
  const port = ports.get(servicePortKey(name, tree));
  if (port === undefined) throw new Error(`The service "${name}" has no address, as no step has used it here.`);
  return { port, url: serviceUrl(port) };
}

/** Starts the services in order, and tells the step's agents where they are. */
export function usingServices(...names: string[]): Wrapper {
  return async (at, attempt) => {
    const started: (ServiceSpec & { port: number })[] = [];
    try {
      for (const name of names) started.push(await startService(inside(inside(at, "uses"), name), name));
    } catch (error) {
      const problem = messageOf(error);
      return { ...blocked(at, problem), reason: problem.split("\n")[0] };
    }
    const lines = started.map(({ name, port }) => `- ${name}: ${serviceUrl(port)}`);
    const advice = "Do not start or end them. One that does not reload by itself will not show edits that you make.";
    const toAgent = section("Services that are running for this task", `${lines.join("\n")}\n\n${advice}`);
    const told = at.visit.kind === "ask" ? [`Running now:\n${lines.join("\n")}`] : toAgent;
    return attempt({ ...at, port: portWithServices(at.port, started), briefing: [...at.briefing, ...told] });
  };
}

async function startService(at: Context, name: string): Promise<ServiceSpec & { port: number }> {
  const { definitions, owner, ports } = at.frame.services as FlowServices;
  const { env, ...definition } = definitions[name] as Service;
  const key = servicePortKey(name, at.tree);
  // A service belongs to the flow, so it cannot see the items of an `each`.
  const values = env ? evaluate({ ...at, locals: {} }, env) : {};
  const service = { ...definition, name, owner, tree: at.tree, env: values, port: ports.get(key) };
  const { port } = await runtime(at, { kind: "service", service });
  ports.set(key, port);
  return { ...service, port };
}

/**
 * A fix, a build or a crash can come between two effects of one step. So each effect that could reach a service names
 * it, and the runtime makes sure, just before that effect, that it is up and serves the files as they are.
 */
function portWithServices(port: Port, own: ServiceSpec[]): Port {
  const withOwn = (effect: Effect): Effect => {
    const services = [...own, ...(effect.services ?? [])];
    // A trial on the files from before the run would reach a service that serves the present ones.
    // Nor can a pass be reused: the files do not show what a service holds.
    if (effect.kind === "command") return { ...effect, services, compare: undefined, reuse: undefined };
    const isQuestion = effect.kind === "person" && effect.wait === "ask";
    return isQuestion || effect.kind === "agent" ? { ...effect, services } : effect;
  };
  const performUsing = (effect: Effect): Promise<Answer> => {
    // Only an included flow gets here with a copy, and it was given the address of a service that serves other files.
    if (effect.kind !== "worktree") return port.perform(withOwn(effect));
    const problem = `The service "${own[0]?.name}" would not serve the copy that "${effect.address}" works in.`;
    return Promise.reject(new Error(`${problem} Declare it in the flow that has that step.`));
  };
  return { ...port, perform: performUsing };
}
