import { type Command, Option } from "commander";
import type { Builds } from "#runtime/builds.ts";
import { requireRoot } from "#system/project.ts";
import type { Drawing } from "#views/drawing/drawing.ts";
import { addCommand, collect, respond } from "./program.ts";

const FORMATS = {
  text: async (drawing: Drawing) =>
    (await import("#views/drawing/text.ts")).toText(drawing, process.stdout.columns || 80),
  mermaid: async (drawing: Drawing) => (await import("#views/drawing/mermaid.ts")).toMermaid(drawing),
  svg: async (drawing: Drawing) => (await import("#views/drawing/svg.ts")).toSvg(drawing),
};

interface GraphOptions {
  json?: boolean;
  format: keyof typeof FORMATS;
  expand?: boolean;
  var?: string[];
}

export function addGraphCommand(program: Command, builds: Builds): void {
  addCommand(program, "graph <flow>", "Draw a flow or runbook: its steps, routes, loop bounds and call bounds", [
    "graph ship",
    "graph ship --format mermaid",
    "graph build-verify --expand --format svg > build-verify.svg",
  ])
    .addOption(new Option("--format <format>", "how to draw it").choices(Object.keys(FORMATS)).default("text"))
    .option("--expand", "also draw the steps of the flows that it includes")
    .option("--var <key=value>", "set a var for this drawing alone", collect)
    .action(async (name: string, options: GraphOptions) => {
      const { varsOf } = await import("./running/request.ts");
      const { drawingOf } = await import("#views/drawing/drawing.ts");
      const { workflow } = await builds.workflow(requireRoot(), name, varsOf(options));
      const { format, expand } = options;
      const drawing = await FORMATS[format](drawingOf(workflow, { expand }));
      respond(options, { value: { name, calls: workflow.calls, format, drawing }, text: drawing });
    });
}
