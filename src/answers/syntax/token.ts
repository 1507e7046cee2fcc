import type { Tree } from "./tree.js";

export interface Token {
  kind: "number" | "letter" | "word" | "function" | "sign" | "begin" | "end";
  /** The canonical spelling: `\leq` and `<=` are both `≤`. */
  text: string;
  /** Whether space came before it. */
  spaced: boolean;
  /** Set on a number that is more than its digits: a repeating decimal, or a numeral in a base. */
  tree?: Tree;
}

export interface Reading {
  /** Read `100,200` as two numbers. */
  commasSeparate?: boolean;
  /** Read `2 m` as a product, never as a length. */
  lettersAreVariables?: boolean;
  /** Letters to read as other letters. */
  renamed?: ReadonlyMap<string, string>;
}
