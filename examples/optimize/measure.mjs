// Prints how often duplicates() reads an address in 200 rows. Unlike a time, that is the same on every machine.
import { duplicates } from "./duplicates.mjs";

let reads = 0;
const rows = Array.from({ length: 200 }, (_, id) => ({
  get email() {
    reads += 1;
    return `user${id % 150}@example.com`;
  },
}));
duplicates(rows);
console.log(String(reads));
