/** Reads `--given ADDRESS=FILE`, and refuses what could not be used before a run begins. */
import { extname } from "node:path";
import { checkReply } from "#protocol/answers.ts";
import { isRecord, type JsonObject } from "#protocol/json.ts";
import type { OutlineStep, Workflow } from "#protocol/manifest.ts";
import type { Schema } from "#protocol/schema.ts";
import { type GivenAnswer, stepsByAddress } from "#protocol/steering.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { isTooLarge } from "#runtime/runs/agents.ts";
import { TOO_LARGE } from "#runtime/runs/tickets.ts";
import { EXIT, explainError, OpcError } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { parseYaml } from "#system/yaml.ts";

const DATA_FILES = [".json", ".yaml", ".yml"];

const refusal = (message: string): OpcError => new OpcError("invalid-given", message, EXIT.usage);

export async function readGiven(workflow: Workflow, pairs: readonly string[]): Promise<GivenAnswer[]> {
  const answers: GivenAnswer[] = [];
  for (const pair of pairs) {
    const [, address, file] = /^([^=]+)=(.+)$/s.exec(pair) ?? [];
    if (!address || !file) throw refusal(`--given takes ADDRESS=FILE, but was given "${pair}".`);
    if (answers.some((other) => other.address === address)) throw refusal(`${address} was given twice. Give it once.`);
    answers.push({ address, file, reply: await readReply(agentStepAt(workflow, address), address, file) });
  }
  return answers;
}

function agentStepAt({ name, outline }: Workflow, address: string): OutlineStep {
  const steps = stepsByAddress(outline);
  const step = address.includes("[N]") ? undefined : steps.get(address.replace(/\[(0|[1-9]\d*)\]/g, "[N]"));
  if (step?.kind === "agent") return step;
  const agents = [...steps].flatMap(([known, { kind }]) => (kind === "agent" ? known.replaceAll("[N]", "[0]") : []));
  const problem = step
    ? `${address} is a \`${step.kind}\` step. Only an \`agent\` step can be given, and no check.`
    : `${name} has no agent step "${address}". ${didYouMean(address, agents) ?? ""}`.trim();
  throw refusal(`${problem}\nIts agent steps: ${agents.join(", ") || "none"}.`);
}

async function readReply({ output }: OutlineStep, address: string, file: string): Promise<JsonObject> {
  let text: string;
  try {
    text = readText(file).replaceAll("\r\n", "\n").trim();
  } catch (error) {
    throw refusal(explainError(Object.assign(error as Error, { path: file })).message);
  }
  if (text === "") throw refusal(`${file} is empty. Write the answer to ${address} there.`);
  if (isTooLarge(text)) throw refusal(`${file}: ${TOO_LARGE}`);

  const summary = `Given in ${file}.`;
  const isData = DATA_FILES.includes(extname(file).toLowerCase());
  const reply = isData ? fromData(await parse(text, file), summary, output) : fromText(text, summary, output);
  const schema: Schema = {
    type: "object",
    properties: { summary: { type: "string" }, ...(output && { output }) },
    required: ["summary", ...(output ? ["output"] : [])],
    additionalProperties: false,
  };
  const { value, problems } = checkReply(schema, reply);
  if (problems.length === 0) return value as JsonObject;
  const form = output
    ? `Give a .json or .yaml file with \`summary\`, and an \`output\` of this schema: ${JSON.stringify(output)}`
    : "Give a text file, or a .json or .yaml file with `summary` alone.";
  throw refusal(
    [`${file} does not answer ${address}:`, ...problems.slice(0, 20).map((line) => `  ${line}`), form].join("\n"),
  );
}

/** The whole answer, or only its `output`. */
function fromData(data: unknown, summary: string, output: Schema | undefined): unknown {
  if (!output) return data;
  const isAnswerKey = (key: string): boolean => isRecord(data) && key in data && !output.properties?.[key];
  return isAnswerKey("output") || isAnswerKey("summary") ? { summary, ...(data as object) } : { summary, output: data };
}

/** Prose is the summary, or the output where that is one text. */
function fromText(text: string, summary: string, output: Schema | undefined): unknown {
  if (output?.type === "string") return { summary, output: text };
  const [only, ...others] = Object.entries(output?.properties ?? {});
  if (only?.[1].type === "string" && others.length === 0) return { summary, output: { [only[0]]: text } };
  return { summary: text };
}

async function parse(text: string, file: string): Promise<unknown> {
  try {
    return await parseYaml(text);
  } catch (error) {
    throw refusal(`${file} is neither JSON nor YAML: ${(error as Error).message}`);
  }
}
