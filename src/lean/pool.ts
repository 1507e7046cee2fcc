import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { InputError, messageOf, ServiceError } from "../errors.js";
import { noStore } from "../store/index.js";
import { HEARTBEATS, SETTINGS, TACTICS_VERSION } from "./budgets.js";
import { checkPredicate, checkStatement } from "./checks.js";
import { compileWorker, sourcePath, sourcesHash } from "./compile.js";
import type { Ask } from "./protocol.js";
import { requireToolchain } from "./toolchain.js";
import type { CheckResult, LeanOptions, LeanPool } from "./types.js";
import { Stopped, Worker } from "./worker.js";
import { Workers } from "./workers.js";

/** Computes on first use and keeps the result. A failure is not kept, so a later call tries again. */
function once<T>(compute: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () =>
    (result ??= compute().catch((error) => {
      result = undefined;
      throw error;
    }));
}

function requirePositive(options: Record<string, number>): void {
  for (const [name, value] of Object.entries(options)) {
    if (!(value > 0)) throw new InputError(`Expected \`${name}\` to be positive, got ${value}.`);
  }
}

const repeatable = (result: CheckResult): boolean => result.stoppedBy === undefined;

/**
 * A pool of persistent Lean workers. Nothing is looked for or started until the first call, and an idle pool does not
 * keep Node alive.
 * @example (await createLeanPool().check({ statement: "2 ^ 10 % 7 = 2" })).status; // => "proved"
 */
export function createLeanPool(options: LeanOptions = {}): LeanPool {
  const {
    jobs = availableParallelism(),
    project,
    imports = [],
    store = noStore,
    deadline = 60,
    memory = 4096,
  } = options;
  requirePositive({ jobs, deadline, memory });
  const toolchain = once(() => requireToolchain(project));
  const compiled = once(async () => compileWorker(await toolchain()));
  let scope = "";

  const workers = new Workers(
    Math.ceil(jobs),
    async () => new Worker((await import("execa")).execa, await toolchain(), await compiled(), { deadline, memory }),
    async (ask) => {
      scope = await ask("start", { imports, settings: SETTINGS }).catch((error) => {
        throw error instanceof Stopped ? new ServiceError(`Lean could not start. ${messageOf(error)}`) : error;
      });
    },
  );

  const identity = once(async () => ({
    version: (await toolchain()).version,
    imports: imports.join(" "),
    worker: await sourcesHash(),
    tactics: TACTICS_VERSION,
    heartbeats: Object.values(HEARTBEATS).join("/"),
  }));

  const remembered = async <T>(key: object, task: (ask: Ask) => Promise<T>, keep: (result: T) => boolean): Promise<T> =>
    store.remember({ lean: await identity(), ...key }, () => workers.run(task), keep);

  const unfinished = async (): Promise<never> => {
    throw new ServiceError("Lean files are not supported yet.");
  };

  return {
    identity,
    check: ({ statement, proof, lemmas, context }) => {
      if (context) return unfinished();
      const request = { statement, proof, lemmas };
      return remembered(request, (ask) => checkStatement(ask, request), repeatable);
    },
    checkAnswers: (predicate, answers) =>
      remembered(
        { predicate, answers },
        (ask) => checkPredicate(ask, predicate, answers),
        ({ results }) => results.length > 0 && results.every(repeatable),
      ),
    targets: unfinished,
    search: unfinished,
    async preamble() {
      await workers.run(async () => {});
      const prelude = await readFile(sourcePath("Covcal/Prelude.lean"), "utf8");
      return [...imports.map((name) => `import ${name}`), prelude, scope, ""].join("\n");
    },
    close: () => workers.close(),
  };
}
