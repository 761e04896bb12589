import type { Command } from "commander";
import { OpcError } from "#system/errors.ts";
import { GET_PACKAGE } from "#system/get-package.ts";

/** A command that flows call, whose code is only in the package. */
export function addForwardedCommand(program: Command, name: string): void {
  program
    .command(`${name} [words...]`, { hidden: true })
    .allowUnknownOption()
    .helpOption(false)
    .action(async (words: string[]) => {
      const { execa } = await import("execa");
      const { exitCode } = await execa("opc", [name, ...words], { preferLocal: true, stdio: "inherit", reject: false });
      if (exitCode === undefined) throw new OpcError("no-package", `\`${name}\` needs the full opc. ${GET_PACKAGE}`);
      process.exitCode = exitCode;
    });
}
