import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import * as z from "zod";
import { InputError, messageOf } from "../errors.js";
import type { LeanPool } from "../lean/types.js";
import { hasProof, type Proof, type ProofRow, proofRowSchema } from "./records.js";
import { compact } from "./source.js";
import { renderProof } from "./target.js";

/** Verified proofs, found by the likeness of their statements. */
export interface ProofMemory {
  /** Of the files' proofs, in order. */
  readonly digest: string;
  /** Takes a proof that Lean has just accepted. */
  add(row: ProofRow & Proof): void;
  /** Lean code, likeliest first. A proof of `statement` itself is never among it. */
  retrieve(statement: string, limit: number): Promise<string[]>;
}

const NUMBER_TYPES: Record<string, string> = { ℕ: "Nat", ℤ: "Int", ℚ: "Rat" };
const VARIABLE = /^\p{Ll}[\p{N}']*$/u;
/** How many of the best matches may fail their check before retrieval settles for fewer. */
const MAX_REJECTED = 20;

/** Names, numerals and operators. Brackets and commas say little about a statement. */
const tokensOf = (statement: string): string[] =>
  (statement.replaceAll("->", "→").match(/[\p{L}\p{N}_']+|[^\s(){},:.]/gu) ?? []).map(
    (token) => NUMBER_TYPES[token] ?? token,
  );

/** Equal for statements that differ only in layout, brackets and the names of their variables. */
function fingerprint(statement: string): string {
  const binders = statement.matchAll(/(?:[∀∃λ({]|\bfun\b)([\p{L}\p{N}_'\s]{1,500})(?=[:,]|=>)/gu);
  const bound = new Set(
    [...binders].flatMap(([, names = ""]) => names.trim().split(/\s+/)).filter((name) => !/^\d/.test(name)),
  );
  const numbers = new Map<string, number>();
  const numbered = (name: string): string => `#${numbers.get(name) ?? numbers.set(name, numbers.size).size - 1}`;
  return tokensOf(statement)
    .map((token) => (bound.has(token) ? numbered(token) : token))
    .join(" ");
}

/** Tokens and adjacent pairs, with variables made alike, so that shape counts as well as vocabulary. */
function terms(statement: string): string[] {
  const tokens = tokensOf(statement).map((token) => (VARIABLE.test(token) ? "_" : token));
  const shapes = tokens.map((token) => (/^\d+$/.test(token) ? "0" : token));
  return [...new Set([...tokens, ...shapes.slice(1).map((token, index) => `${shapes[index]} ${token}`)])];
}

export function codeOf(row: ProofRow & Proof, name?: string): string {
  if (row.declaration === undefined) return renderProof(row.statement, row, name);
  return `${row.lemmas ? `${row.lemmas}\n\n` : ""}${row.declaration}`;
}

async function* readProofs(file: string): AsyncGenerator<ProofRow> {
  let line = 0;
  try {
    const handle = await open(file);
    try {
      for await (const text of handle.readLines()) {
        line++;
        if (text.trim()) yield proofRowSchema.parse(JSON.parse(text.trim()));
      }
    } finally {
      await handle.close();
    }
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`Cannot read the proofs in ${file}${line > 0 ? `, line ${line}` : ""}: ${reason}`);
  }
}

/** A file's proof is only a claim, so Lean checks it when it is first retrieved. */
export async function openMemory(files: string[], lean: LeanPool): Promise<ProofMemory> {
  const { default: MiniSearch } = await import("minisearch");
  const index = new MiniSearch<{ id: number; statement: string }>({ fields: ["statement"], tokenize: terms });
  const entries: { row: ProofRow & Proof; fingerprint: string; holds?: boolean }[] = [];
  const seen = new Set<string>();
  const hash = createHash("sha256");

  function add({ statement, proof, lemmas, declaration }: ProofRow & Proof, holds?: boolean): void {
    const key = JSON.stringify([compact(statement), proof, lemmas]);
    if (seen.has(key)) return;
    seen.add(key);
    index.add({ id: entries.length, statement });
    entries.push({ row: { statement, proof, lemmas, declaration }, fingerprint: fingerprint(statement), holds });
  }

  for (const file of files) {
    for await (const row of readProofs(file)) {
      if (!hasProof(row) || row.declaration !== undefined) continue;
      hash.update(JSON.stringify([row.statement, row.proof, row.lemmas]));
      add(row);
    }
  }

  return {
    digest: hash.digest("hex").slice(0, 16),
    add: (row) => add(row, true),
    async retrieve(statement, limit) {
      const taken = new Set([fingerprint(statement)]);
      const found: string[] = [];
      let rejected = 0;
      for (const { id } of limit > 0 ? index.search(statement) : []) {
        const entry = entries[id] as (typeof entries)[number];
        if (taken.has(entry.fingerprint)) continue;
        entry.holds ??= (await lean.check(entry.row)).status === "proved";
        if (entry.holds) {
          taken.add(entry.fingerprint);
          found.push(codeOf(entry.row, "known"));
        } else rejected++;
        if (found.length === limit || rejected === MAX_REJECTED) break;
      }
      return found;
    },
  };
}
