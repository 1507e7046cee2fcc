import { stat } from "node:fs/promises";
import type { Command } from "commander";
import { pMapIterable } from "p-map";
import { InputError, messageOf, ServiceError } from "../errors.js";
import { type Candidate, gradesStrictly, type Observation, offeredWeight, pipelineSetting } from "../evidence/index.js";
import {
  checkOutput,
  type Located,
  type ObservationRow,
  type ReadOptions,
  type Row,
  readRows,
} from "../formats/index.js";
import { createObserver, type Observer, type Settings } from "../judge/index.js";
import { type InputFlags, readOptionsOf } from "./input-options.js";
import { reportUsage } from "./model-options.js";
import { addPipelineOptions, type PipelineFlags, settingsOf } from "./observe-options.js";
import { notify, withProgress } from "./progress.js";
import { readStatements } from "./statements.js";

export interface ObserveFlags extends InputFlags, PipelineFlags {
  statements?: string;
  queue?: string;
  output?: string;
}

interface ObservedRow extends Located<Observation> {
  /** The row as it was read, with its statements joined. */
  row: Row;
  /** The candidates used, where the row was a problem. */
  candidates?: Candidate[];
}

interface ObserveHooks {
  needs?: ReadOptions["needs"];
  /** Sees the rows before any is observed, and may refuse them. */
  screen?(rows: AsyncIterable<Row>): AsyncIterable<Row>;
  /** Sees the observer before the first problem is observed, and may refuse it. */
  approve?(observer: Observer): void;
}

/** Finished rows wait behind a slow one up to this many, so that it does not idle the workers. */
const READ_AHEAD = 256;

export function addObserveOptions(command: Command): void {
  command.option("--statements <file>", "join Lean predicates from rows { id, statement }");
  command.option("--queue <url>", "have `covcal worker`s observe, through this Redis");
  addPipelineOptions(command);
}

/** Every file that observing reads, so that `-o` can be kept off them. */
export function inputsOf(files: string[], flags: ObserveFlags): (string | undefined)[] {
  return [...files, flags.statements, flags.config, flags.problems];
}

/** An observation is finished work: a flag that would have changed it must not pass as if it had. */
function checkDeclared({ value, where }: Located<Observation>, settings: Settings): void {
  const setting = (...path: string[]): unknown => pipelineSetting(value.pipeline, ...path);
  const { sample, formalizer, statementsSource, prover } = settings;
  const withLean = settings.lean !== false;
  const broken = Object.entries({
    "--sampler": settings.sampler !== undefined && setting("sampler") !== settings.sampler,
    "--stop-early": settings.stopEarly && !setting("stopping"),
    "--strict": settings.strict && !gradesStrictly(value.pipeline),
    "--no-lean": settings.lean === false && setting("lean"),
    "--sample": sample !== undefined && (!setting("sampler", "model") || offeredWeight(value) !== sample),
    "--formalizer": withLean && formalizer !== undefined && (setting("formalizer", "kind") ?? "none") !== formalizer,
    "--statements-source": withLean && statementsSource !== undefined && setting("statements") !== statementsSource,
    "--agent": prover && !setting("prover"),
  }).find(([, differs]) => differs);
  if (broken) {
    throw new InputError(
      `${where}: this observation comes from a pipeline with another ${broken[0]} setting. ` +
        "Drop the flag, or start again from the problems.",
    );
  }
}

function passThrough(row: ObservationRow, settings: Settings): ObservedRow {
  checkDeclared(row, settings);
  return { value: row.value, where: row.where, row };
}

function locate(error: unknown, where: string): Error {
  const Failure = error instanceof InputError ? InputError : ServiceError;
  return new Failure(`${where}: ${messageOf(error)}`, { cause: error });
}

async function* joinedRows(files: string[], flags: ObserveFlags, needs: ReadOptions["needs"]): AsyncGenerator<Row> {
  const statements = flags.statements === undefined ? undefined : await readStatements(flags.statements);
  for await (const row of readRows(files, readOptionsOf(flags, needs))) {
    yield statements && row.kind === "problem" ? { ...row, value: statements.join(row.value) } : row;
  }
  if (statements?.joined === 0) notify(`warning: no problem has an id that ${flags.statements} names`);
}

/** Observes the problems among the rows and passes the observations through, in input order. */
export async function* openObservations(
  files: string[],
  flags: ObserveFlags,
  { needs, screen = (rows) => rows, approve }: ObserveHooks = {},
): AsyncGenerator<ObservedRow> {
  const settings = await settingsOf(flags);
  await checkOutput(flags.output, settings.prover?.proofs ?? []);
  const wanted = { ...needs, candidates: settings.sample === undefined };
  const rows = screen(joinedRows(files, flags, wanted))[Symbol.asyncIterator]();
  let observer: Observer | undefined;
  try {
    // Observations alone need no Lean, so the observer waits for the first problem.
    let next = await rows.next();
    for (; !next.done && next.value.kind === "observation"; next = await rows.next()) {
      yield passThrough(next.value, settings);
    }
    if (next.done) return;
    observer = await createObserver(settings);
    approve?.(observer);
    if (flags.queue !== undefined) {
      observer = await (await import("../integrations/queue/index.js")).dispatchTo(flags.queue, observer, notify);
    }
    const slow = observer.concurrency > 1;
    const total = slow && process.stderr.isTTY ? await countRows(files, readOptionsOf(flags, wanted)) : undefined;
    yield* withProgress(observeAll(prepend(next.value, rows), observer, settings), "Observing", total);
    if (flags.queue === undefined) reportUsage(observer.services);
  } finally {
    await observer?.close();
  }
}

/** The progress bar's total, where the input can be read twice, as a pipe cannot. */
async function countRows(files: string[], options: ReadOptions): Promise<number | undefined> {
  const sources = await Promise.all(
    [...files, options.problems ?? []].flat().map((file) => stat(file).catch(() => undefined)),
  );
  if (files.length === 0 || !sources.every((source) => source?.isFile() || source?.isDirectory())) return undefined;
  let count = 0;
  for await (const _ of readRows(files, options)) count++;
  return count;
}

async function* prepend<T>(first: T, rest: AsyncIterator<T>): AsyncGenerator<T> {
  yield first;
  yield* { [Symbol.asyncIterator]: () => rest };
}

function observeAll(rows: AsyncIterable<Row>, observer: Observer, settings: Settings): AsyncIterable<ObservedRow> {
  const observeRow = async (row: Row): Promise<ObservedRow> => {
    if (row.kind === "observation") return passThrough(row, settings);
    try {
      const { observation, candidates } = await observer.observe(row.value);
      return { value: observation, where: row.where, row, candidates };
    } catch (error) {
      throw locate(error, row.where);
    }
  };
  const { concurrency } = observer;
  return pMapIterable(rows, observeRow, { concurrency, backpressure: concurrency > 1 ? concurrency + READ_AHEAD : 1 });
}
