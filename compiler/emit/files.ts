export interface OutputFile {
  /** From `.opc/dist/`, with `/`. */
  path: string;
  content: string;
  executable?: boolean;
}
