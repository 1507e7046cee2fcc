import { InputError } from "../errors.js";
import type { LeanPool } from "../lean/index.js";
import { createBudget, createModelClient, type ModelClient, type ModelSettings, type Usage } from "../models/index.js";
import { noStore, openStore, type Store } from "../store/index.js";
import type { ModelRole, Settings } from "./settings.js";

/** The cache, Lean and the models that one run shares. Nothing starts until it is used. */
export interface Services {
  readonly store: Store;
  lean(): Promise<LeanPool>;
  model(role: ModelRole): ModelClient;
  /** What each model in use has cost so far. */
  usage(): Partial<Record<ModelRole, Usage>>;
  close(): Promise<void>;
}

type ServiceSettings = Pick<Settings, "cache" | "jobs" | "lean" | "model" | "models" | "tokenBudget">;

function modelFor(role: ModelRole, { model: shared = {}, models }: ServiceSettings): ModelSettings {
  const own = models?.[role] ?? {};
  // A key is meant for one server: a role that names another must name its key too.
  const { apiKeyEnv, ...rest } = shared;
  const sameServer = own.baseUrl === undefined || own.baseUrl === shared.baseUrl;
  const { model, ...settings } = { ...rest, ...(sameServer && { apiKeyEnv }), ...own };
  if (model === undefined) throw new InputError(`The ${role} needs a model: name one with --model.`);
  return { model, ...settings };
}

export function openServices(settings: ServiceSettings): Services {
  const { cache = true, jobs, lean } = settings;
  const store = cache === false ? noStore : openStore(cache === true ? undefined : cache);
  const budget = createBudget(settings.tokenBudget);
  const clients = new Map<ModelRole, ModelClient>();
  let pool: Promise<LeanPool> | undefined;
  return {
    store,
    lean() {
      pool ??= import("../lean/index.js").then(({ createLeanPool }) =>
        createLeanPool({ jobs, store, ...(typeof lean === "object" && lean) }),
      );
      return pool;
    },
    model(role) {
      const client = clients.get(role) ?? createModelClient(modelFor(role, settings), { store, budget });
      clients.set(role, client);
      return client;
    },
    usage: () => Object.fromEntries([...clients].map(([role, client]) => [role, client.usage])),
    async close() {
      for (const client of clients.values()) client.close();
      await (await pool)?.close();
    },
  };
}
