/** In a chat, prompts and answers travel as files: hosts cut long output, and some refuse JSON on a command line. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "#system/files.ts";
import { ticketFileName } from "#system/ticket-files.ts";
import type { Run } from "./run.ts";
import type { Work } from "./state.ts";

const WORK_FOLDER = "work";

export interface WorkFiles {
  promptFile: string;
  answerFile: string;
}

export function workFiles(run: Run, ticket: string): WorkFiles {
  const stem = join(run.folder, WORK_FOLDER, ticketFileName(ticket));
  return { promptFile: `${stem}.md`, answerFile: `${stem}.json` };
}

/** Writes a ticket's prompt file. `repeated` says that an earlier command had handed it out. */
export function writePrompt(run: Run, { ticket, prompt, schema }: Work): WorkFiles & { repeated: boolean } {
  const files = workFiles(run, ticket);
  const repeated = existsSync(files.promptFile);
  const text = [
    prompt,
    "## How to send your answer",
    `Write it to this file, or reply with it alone if you cannot. Do not submit it yourself.\n\n${files.answerFile}`,
    `It must fit this schema:\n\n\`\`\`json\n${JSON.stringify(schema)}\n\`\`\`\n`,
  ];
  writeWhole(files.promptFile, text.join("\n\n"));
  return { ...files, repeated };
}
