/** A server that a flow starts for its steps, as a script describes it to the runtime. */
export interface ServiceSpec {
  name: string;
  /** The address of the call of its flow. With `name` and `tree`, it tells one running service from another. */
  owner: string;
  /** The copy whose files it serves, unless those are the project's. */
  tree?: string;
  command: string;
  env: Record<string, string>;
  /** A command that exits with 0 once it serves. Without one, it is ready when its port accepts connections. */
  ready?: string;
  timeoutMs: number;
  /** The port that it last had. */
  port?: number;
}

export const SERVICE_HOST = "127.0.0.1";

export function serviceUrl(port: number): string {
  return `http://${SERVICE_HOST}:${port}`;
}
