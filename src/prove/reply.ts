import {
  type Command,
  compact,
  dedent,
  hasSorry,
  indent,
  mask,
  openedBy,
  signatureOf,
  splitCommands,
  type Theorem,
  wordsOf,
} from "./source.js";
import type { Target } from "./target.js";

/** What a reply offers as a proof of the target. */
export interface Proposal {
  /** The code as the model wrote it. */
  code: string;
  opens: string[];
  helpers: Command[];
  /** A whole theorem, or only what follows `:=`. */
  main: Theorem | string;
  /** Whether it is a whole theorem in a closed Lean fence, with no unused helper. */
  wellFormed: boolean;
}

interface Block {
  code: string;
  /** Closed, and marked as Lean. */
  tidy: boolean;
}

/** The environment is fixed, so these are left out and not refused. */
const HEADER = /^(?:import|open|set_option|namespace|section|end|universe|#\w+)$/;
const TERM = /^(?:by\b|fun\b|λ|[⟨(@\p{Lu}])/u;
/** Only the end of a longer reply is read. It is several times what Lean accepts as one proof. */
const MAX_REPLY = 1_000_000;

function blocksOf(reply: string): Block[] {
  const fences = [
    ...reply.matchAll(/(?<!`)`{3,}[ \t]*(?:(lean ?4?)\b|([\w+-]+)(?=[ \t]*\n))?([\s\S]*?)(`{3,}(?!lean)|(?=```)|$)/gi),
  ];
  return fences
    .filter(([, , language]) => language === undefined)
    .map(([, lean, , code = "", closing]) => ({ code: dedent(code), tidy: Boolean(lean && closing) }));
}

/** A reply with no fence counts from where its code plainly starts. */
function unfenced(reply: string): Block[] {
  const start = reply.search(/^[ \t]*(?:import |open |theorem |lemma |example\b|by\b)/m);
  return start < 0 ? [] : [{ code: dedent(reply.slice(start)), tidy: false }];
}

export const restates = (theorem: Theorem, target: Target): boolean =>
  compact(signatureOf(theorem)) === compact(target.signature);

const lastPart = (name: string | undefined): string | undefined => name?.split(".").at(-1);

function readBare(code: string): string | undefined {
  const bare = dedent(code.replace(/^\s*:=/, ""));
  const shape = mask(bare).trim();
  if (shape === "") return undefined;
  return TERM.test(shape) ? bare : indent(`by\n${bare}`);
}

function readBlock({ code, tidy }: Block, target: Target): Proposal | undefined {
  const { lead, commands } = splitCommands(code);
  const opens = openedBy(commands);
  const declarations = commands.filter(({ keyword }) => !HEADER.test(keyword));
  const theorems = declarations.filter(({ theorem }) => theorem);
  const isTarget = ({ name }: Command): boolean => lastPart(name) === target.name;
  // A model that copies the user's file out repeats declarations that are already there.
  const fresh = (command: Command): boolean => !target.declared.has(command.name ?? compact(command.text));
  const chosen =
    theorems.findLast(isTarget) ??
    theorems.findLast(({ theorem }) => restates(theorem as Theorem, target)) ??
    theorems.findLast((command) => command.name !== undefined && fresh(command)) ??
    theorems.at(-1);
  if (chosen?.theorem) {
    const helpers = declarations
      .slice(0, declarations.indexOf(chosen))
      .filter((command) => command.keyword !== "example" && fresh(command));
    return { code, opens, helpers, main: chosen.theorem, wellFormed: tidy };
  }
  if (declarations.length > 0) return undefined;
  const main = readBare(lead.trim() ? code : (commands.at(-1)?.text.replace(/^.*/, "") ?? ""));
  return main === undefined
    ? undefined
    : { code, opens: lead.trim() ? [] : opens, helpers: [], main, wellFormed: false };
}

/** A whole proof beats a fragment quoted in the reasoning, then a finished one beats a sketch. */
function rank({ code, main }: Proposal, target: Target): number {
  const bare = typeof main === "string";
  const whole = !bare || /^(?::=\s*)?by\b/m.test(code);
  const onTarget = bare || main.name === target.name || restates(main, target);
  return 4 * Number(whole) + 2 * Number(!hasSorry(code)) + Number(onTarget);
}

/** The theorems that `code` names, and those that they name. Of two with one name, the later counts. */
function usedBy(code: string, commands: Command[]): Set<Command> {
  const namesIn = (text: string): string[] => wordsOf(text).flatMap((word) => word.split("."));
  const wanted = new Set(namesIn(code));
  const used = new Map<string | undefined, Command>();
  for (const command of commands.toReversed()) {
    const { name, theorem, text } = command;
    if (!theorem || used.has(name) || !wanted.has(lastPart(name) ?? "")) continue;
    used.set(name, command);
    for (const word of namesIn(text)) wanted.add(word);
  }
  return new Set(used.values());
}

/**
 * Keeps the helpers that the proof uses, finished ones from earlier blocks included. Models also echo the examples of
 * their prompt, which should neither fail a proof nor become part of it.
 */
function withUsedHelpers(proposal: Proposal, earlier: Proposal[], target: Target): Proposal {
  const { main, helpers, code, wellFormed } = proposal;
  const ownName = typeof main === "string" ? undefined : main.name;
  const offered = earlier
    .flatMap(({ code }) => splitCommands(code).commands)
    .filter(
      ({ name = "", text }) =>
        name !== ownName && name !== target.name && !target.declared.has(name) && !hasSorry(text),
    );
  const used = usedBy(typeof main === "string" ? main : main.value, [...offered, ...helpers]);
  const borrowed = offered.filter((command) => used.has(command));
  const kept = helpers.filter((command) => !command.theorem || used.has(command));
  return {
    ...proposal,
    code: [...borrowed.map(({ text }) => text), code].join("\n\n"),
    helpers: [...borrowed, ...kept],
    wellFormed: wellFormed && kept.length === helpers.length,
  };
}

/** Finds the proof in a plain reply: the last of its best blocks. */
export function readProposal(reply: string, target: Target): Proposal | undefined {
  const text = reply.slice(-MAX_REPLY).replaceAll("\r\n", "\n");
  const blocks = text.includes("```") ? blocksOf(text) : unfenced(text);
  const proposals = blocks.flatMap((block) => readBlock(block, target) ?? []);
  const ranks = proposals.map((proposal) => rank(proposal, target));
  const position = ranks.lastIndexOf(ranks.reduce((best, next) => Math.max(best, next), 0));
  const best = proposals[position];
  return best && withUsedHelpers(best, proposals.slice(0, position), target);
}
