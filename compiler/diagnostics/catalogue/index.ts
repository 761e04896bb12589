/** Every diagnostic that the compiler can give. */
export * from "./files.ts";
export * from "./inserts.ts";
export * from "./names.ts";
export * from "./output.ts";
export * from "./policies.ts";
export * from "./shape.ts";
export * from "./yaml.ts";
