import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { InputError, messageOf, ServiceError } from "../errors.js";
import { noStore } from "../store/index.js";
import { HEARTBEATS, SAMPLES, SETTINGS, TACTICS_VERSION } from "./budgets.js";
import { checkPredicate, checkStatement, sparingBystanders } from "./checks.js";
import { compileWorker, serverFile, sourcePath, sourcesHash } from "./compile.js";
import { checkInFile, readTargets } from "./files.js";
import type { Ask, Requests } from "./protocol.js";
import { createSearch } from "./search.js";
import { modulesHash, requireToolchain } from "./toolchain.js";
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

const repeatable = (result: Pick<CheckResult, "stoppedBy">): boolean => result.stoppedBy === undefined;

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
  const misnamed = imports.find((name) => !/^[\p{L}_][\p{L}\p{N}_']*(\.[\p{L}_][\p{L}\p{N}_']*)*$/u.test(name));
  if (misnamed !== undefined) throw new InputError(`Expected a Lean module's name, got ${JSON.stringify(misnamed)}.`);
  const toolchain = once(() => requireToolchain(project));
  const server = once(async () => {
    await identity();
    return serverFile(await compileWorker(await toolchain()), imports);
  });
  let started: Requests["start"][1] = { commands: "", tactics: [] };

  const workers = new Workers(
    Math.ceil(jobs),
    async () => new Worker((await import("execa")).execa, await toolchain(), await server(), { deadline, memory }),
    async (ask) => {
      started = await ask("start", { settings: SETTINGS, samples: SAMPLES }).catch((error) => {
        throw error instanceof Stopped ? new ServiceError(`Lean could not start. ${messageOf(error)}`) : error;
      });
    },
  );

  const identity = once(async () => ({
    version: (await toolchain()).version,
    imports: imports.join(" "),
    ...(imports.length > 0 && { modules: await modulesHash(await toolchain(), imports) }),
    worker: await sourcesHash(),
    tactics: TACTICS_VERSION,
    heartbeats: Object.values(HEARTBEATS).join("/"),
  }));

  const remembered = async <T>(key: object, task: (ask: Ask) => Promise<T>, keep: (result: T) => boolean): Promise<T> =>
    store.remember({ lean: await identity(), ...key }, () => workers.run(task), keep);

  const search = createSearch();

  return {
    identity,
    check: ({ statement, proof, lemmas, context }) => {
      // A file's imports may change under it, so its results are not stored.
      if (context) return workers.run((ask) => checkInFile(ask, { statement, proof, lemmas }, context), context.text);
      const request = { statement, proof, lemmas };
      return remembered(request, (ask) => checkStatement(ask, request, started.tactics), repeatable);
    },
    checkAnswers: (predicate, all) =>
      sparingBystanders(all, (answers) =>
        remembered(
          { predicate, answers },
          (ask) => checkPredicate(ask, predicate, answers, started.tactics),
          (reply) => [reply, ...reply.results].every(repeatable),
        ),
      ),
    targets: (file) => workers.run((ask) => readTargets(ask, file), file.text),
    search: (query, { limit = 10, context } = {}) =>
      workers.run((ask) => search(ask, query, limit, context), context?.text),
    async preamble() {
      await workers.run(async () => {});
      const source = (name: string): Promise<string> => readFile(sourcePath(`Covcal/${name}.lean`), "utf8");
      const own = (await source("Imports")).match(/^import .*/gm) ?? [];
      const header = [...imports.map((name) => `import ${name}`), ...own];
      return [...header, await source("Prelude"), started.commands, ""].join("\n");
    },
    close: () => workers.close(),
  };
}
