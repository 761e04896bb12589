/** Stands for a piece of a word that only running the line would reveal, such as `$DIR`. */
export const UNKNOWN = "\uffff";

/** Where a call is made. Paths are absolute, with `/`. */
export interface Directories {
  /** The work tree that the call is made in. */
  root: string;
  folder: string;
  home: string;
  /** The root of the project's work tree that holds `path`, if one does. */
  treeOf(path: string): string | undefined;
}

export interface Touch {
  access: "read" | "write";
  /** Absolute, unless it starts with `UNKNOWN`. */
  path: string;
  /** The file, or the folder with all that is in it, goes away. */
  removes?: "file" | "tree";
}

/** What `content` is tested against: a pipeline and those around it, or the text that a write adds. */
export interface Content {
  readonly text: string;
  outer?: Content;
}

/** One thing that a tool call would do: run a simple command, or touch a file. A rule holds for one act. */
export interface Act {
  /** The program and its arguments, without quoting. Empty when no program runs. */
  words: string[];
  folder: string;
  touches: Touch[];
  content?: Content;
  /** It comes from a line that could not be parsed, so it is only a guess. */
  guessed?: boolean;
  /** It stands for the whole of such a line. */
  unparsed?: boolean;
}
