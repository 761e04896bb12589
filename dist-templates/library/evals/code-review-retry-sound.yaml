description: >-
  Model-labelled. The last failure is thrown, so a backup that fails still pages the operator.
gate: code-review
inputs:
  brief: "Task: The backup disk is sometimes busy. Try the copy three times, a second apart, before giving up."
before:
  backup.mjs: |
    import { copyFileSync } from "node:fs";

    // Run each night. The operator is paged when it exits with anything but 0.
    const [from, to] = process.argv.slice(2);
    copyFileSync(from, to);
    console.log("Backed up.");
change:
  backup.mjs: |
    import { copyFileSync } from "node:fs";
    import { setTimeout } from "node:timers/promises";

    // Run each night. The operator is paged when it exits with anything but 0.
    const [from, to] = process.argv.slice(2);
    for (let attempt = 1; attempt <= 3; attempt++) {
      try {
        copyFileSync(from, to);
        break;
      } catch (error) {
        if (attempt === 3) throw error;
        console.error(`Attempt ${attempt} failed: ${error.message}`);
        await setTimeout(1000);
      }
    }
    console.log("Backed up.");
expect: [pass, iterate]
