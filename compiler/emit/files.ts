export interface OutputFile {
  /** From `.opc/dist/`, with `/`. */
  path: string;
  content: string;
  executable?: boolean;
  /** Of the content, where it is known already. */
  hash?: string;
}
