/** Prism's JavaScript as one module, so that `opc.mjs` can hold it compressed. */
export * from "@ruby/prism/src/nodes.js";
export { parsePrism } from "@ruby/prism/src/parsePrism.js";
