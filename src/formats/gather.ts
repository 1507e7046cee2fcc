import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../errors.js";
import { LIMITS, tooLarge } from "./limits.js";
import { ScratchFile } from "./scratch-file.js";
import { Spool } from "./spool.js";
import type { Part } from "./types.js";
import { quoted } from "./values.js";

/** Memory is about a bucket's share of the input, plus one block for each bucket. */
const BUCKETS = 256;

interface Group {
  order: number;
  /** The JSON of its parts, with commas between. */
  parts: string;
}

/**
 * Brings together the parts of each problem, wherever they are in the input, in bounded memory: parts are dealt into
 * buckets by key, each bucket is grouped alone, and the buckets are merged back into order of first appearance.
 */
export class Gatherer<T extends { key?: string; order?: number; where: string }> {
  readonly #file = new ScratchFile();
  readonly #buckets = Array.from({ length: BUCKETS }, () => new Spool(this.#file));
  #count = 0;

  async add({ key, order, ...item }: T): Promise<void> {
    const position = this.#count++;
    const hash = createHash("sha256")
      .update(key === undefined ? `alone ${position}` : JSON.stringify(key))
      .digest("hex");
    const bucket = this.#buckets[Number.parseInt(hash.slice(0, 4), 16) % BUCKETS] as Spool;
    await bucket.add(`${hash.slice(4, 36)} ${order ?? position} ${JSON.stringify(item)}`);
  }

  async *groups(): AsyncGenerator<[T, ...T[]]> {
    // The next group of each bucket, earliest last.
    const heads: (Group & { lines: AsyncGenerator<string> })[] = [];
    const advance = async (lines: AsyncGenerator<string>): Promise<void> => {
      const next = await lines.next();
      if (next.done) return;
      const head = { ...groupOf(next.value), lines };
      heads.splice(heads.findLastIndex(({ order }) => order > head.order) + 1, 0, head);
    };
    for (const bucket of this.#buckets) await advance((await this.#grouped(bucket)).lines());
    for (let head = heads.pop(); head; head = heads.pop()) {
      yield JSON.parse(`[${head.parts}]`);
      await advance(head.lines);
    }
  }

  close(): Promise<void> {
    return this.#file.close();
  }

  async #grouped(bucket: Spool): Promise<Spool> {
    const groups = new Map<string, Group>();
    for await (const line of bucket.lines()) {
      const hash = line.slice(0, line.indexOf(" "));
      const next = groupOf(line.slice(hash.length + 1));
      const group = groups.get(hash);
      if (!group) groups.set(hash, next);
      else if (group.parts.length <= LIMITS.rowSize) group.parts += `,${next.parts}`;
      else throw tooLarge(`${JSON.parse(next.parts).where}, with the other samples of its problem`);
    }
    const sorted = new Spool(this.#file);
    for (const { order, parts } of [...groups.values()].sort((a, b) => a.order - b.order)) {
      await sorted.add(`${order} ${parts}`);
    }
    return sorted;
  }
}

function groupOf(line: string): Group {
  const space = line.indexOf(" ");
  return { order: Number(line.slice(0, space)), parts: line.slice(space + 1) };
}

/** One problem from its parts. An unknown field is kept if every part has the same value for it. */
export function mergeParts(parts: [Part, ...Part[]]): Part {
  const [first] = parts;
  if (parts.length === 1) return first;
  const agreed = (field: "problem" | "reference"): string | undefined => {
    const source = parts.find((part) => part[field] !== undefined);
    const value = source?.[field];
    const other = parts.find((part) => part[field] !== undefined && part[field].trim() !== value?.trim());
    if (!source || !other) return value;
    throw new InputError(
      `${other.where}: the ${field} is ${quoted(other[field])}, but a sample with the same id (${source.where}) ` +
        `has ${quoted(value)}. If another column identifies the problem, name it with --id-column.`,
    );
  };
  const sampled = first.repeats ? [first] : parts;
  const scored = (first.repeats ? parts.filter((part) => part.scores).slice(0, 1) : parts).flatMap(
    (part) => part.scores ?? part.candidates?.map(() => null) ?? [],
  );
  const statements = [...new Set(parts.flatMap((part) => part.statements ?? []))];
  const shared = Object.entries(first.rest ?? {}).filter(([key, value]) =>
    parts.every((part) => isDeepStrictEqual(part.rest?.[key], value)),
  );
  return {
    ...first,
    problem: agreed("problem"),
    reference: agreed("reference"),
    candidates: sampled.flatMap((part) => part.candidates ?? []),
    scores: scored.some((score) => score !== null) ? scored : undefined,
    vote: parts.find((part) => part.vote !== undefined)?.vote,
    statements: statements.length > 0 ? statements : undefined,
    rest: Object.fromEntries(shared),
  };
}
