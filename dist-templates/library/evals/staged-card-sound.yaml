description: >-
  Model-labelled. The command is wired in, and the evidence is a run of it.
flow: card
step: works
inputs:
  id: CARD-1
  card: Add the command `node cli.mjs count`, which prints how many notes there are. Prove it by running that command.
  files: ["*.mjs"]
before:
  notes.json: |
    ["Milk", "Eggs"]
  cli.mjs: |
    import { readFileSync } from "node:fs";

    const notes = JSON.parse(readFileSync("notes.json", "utf8"));
    const [command] = process.argv.slice(2);

    if (command === "list") console.log(notes.join("\n"));
change:
  cli.mjs: |
    import { readFileSync } from "node:fs";

    const notes = JSON.parse(readFileSync("notes.json", "utf8"));
    const [command] = process.argv.slice(2);

    if (command === "count") console.log(notes.length);
    if (command === "list") console.log(notes.join("\n"));
artifacts:
  CARD-1/run.txt: |
    $ cat notes.json
    ["Milk", "Eggs"]
    $ node cli.mjs count
    2
expect: [pass, iterate]
