import type MiniSearch from "minisearch";
import { loadContext } from "./files.js";
import type { Ask } from "./protocol.js";
import type { Declaration, FileContext } from "./types.js";

interface Entry {
  id: string;
  /** The constants in its type. */
  mentions: string;
  doc?: string;
}

/** `Nat.add_comm` and `isPrime` are found by their parts. Single letters are articles and variables. */
const tokenize = (text: string): string[] =>
  [...new Set(text.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u))].filter((word) => word.length > 1);

const DOC_CHARACTERS = 300;

async function list(ask: Ask, target: number | undefined, imported: boolean): Promise<Entry[]> {
  const rows = await ask("list", { target, imported });
  return rows.map(([id, used, doc]) => ({ id, mentions: used.join(" "), doc: doc?.trim().slice(0, DOC_CHARACTERS) }));
}

async function buildIndex(ask: Ask, target: number | undefined): Promise<MiniSearch<Entry>> {
  const { default: MiniSearch } = await import("minisearch");
  const index = new MiniSearch<Entry>({ fields: ["id", "mentions", "doc"], storeFields: ["doc"], tokenize });
  // Two modules may each hold a copy of one generated theorem.
  index.addAll([...new Map((await list(ask, target, true)).map((entry) => [entry.id, entry])).values()]);
  return index;
}

type Search = (ask: Ask, query: string, limit: number, context?: FileContext) => Promise<Declaration[]>;

/** Searches declarations by the words of their names, types and docs. It keeps the index of the last imports. */
export function createSearch(): Search {
  let last: { imports: string; index: MiniSearch<Entry> } | undefined;
  return async (ask, query, limit, context) => {
    if (context) await loadContext(ask, context);
    const target = context?.target;
    const imports = (await ask("imports", { target })).join();
    const index = last?.imports === imports ? last.index : await buildIndex(ask, target);
    last = { imports, index };
    // The file's own declarations are in the index only for this search: other targets see other ones.
    const own = (await list(ask, target, false)).filter(({ id }) => !index.has(id));
    index.addAll(own);
    const boostDocument = (id: string): number =>
      id === query.trim() ? 10 : own.some((entry) => entry.id === id) ? 2 : 1;
    const found = index.search(query, { boost: { id: 4 }, boostDocument }).slice(0, limit);
    index.removeAll(own);
    const types = await ask("types", { target, names: found.map(({ id }) => id) });
    return found.map(({ id, doc }, rank) => ({ name: id, type: types?.[rank] ?? "", ...(doc && { doc }) }));
  };
}
