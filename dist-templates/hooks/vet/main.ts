/** The program `vet`: a request on stdin, and the problems or the reason that there are none to give on stdout. */
import { explainError } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { vetPackages } from "./packages.ts";

vetPackages(JSON.parse(readText(0))).then(
  (problems) => console.log(JSON.stringify({ problems })),
  (error) => console.log(JSON.stringify({ error: explainError(error).message })),
);
