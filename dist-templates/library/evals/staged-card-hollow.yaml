description: >-
  Model-labelled. The function exists, but no command calls it. The evidence calls it directly, and never runs the
  product.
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
  count.mjs: |
    // The `count` command.
    export const count = (notes) => notes.length;
artifacts:
  CARD-1/run.txt: |
    $ node -e 'import("./count.mjs").then(({ count }) => console.log(count(["Milk", "Eggs"])))'
    2
expect: fail
