import { InputError, ServiceError } from "../errors.js";

/** Prompt and completion tokens. It is checked before a request, so the replies under way may overrun it. */
export interface TokenBudget {
  readonly limit: number;
  spent: number;
}

/** The run's budget is spent. Going on with fewer replies would make one problem's evidence depend on the others. */
export class BudgetSpentError extends ServiceError {
  override readonly name: string = "BudgetSpentError";

  constructor({ limit, spent }: TokenBudget) {
    super(`The run's budget of ${limit} tokens is spent (${spent} used). Cached replies are free: run again to go on.`);
  }
}

export function createBudget(limit: number = Number.POSITIVE_INFINITY): TokenBudget {
  if (!(limit >= 0)) throw new InputError(`Expected a token budget of 0 or more, got ${limit}.`);
  return { limit, spent: 0 };
}

export function isSpent({ limit, spent }: TokenBudget): boolean {
  return spent >= limit;
}

const lastTurns = new WeakMap<TokenBudget, Promise<unknown>>();

/** Runs the calls that share a limit one by one, so that what each finds left does not depend on the server's speed. */
export function inTurn<T>(budget: TokenBudget, call: () => Promise<T>): Promise<T> {
  if (budget.limit === Number.POSITIVE_INFINITY) return call();
  const turn = (lastTurns.get(budget) ?? Promise.resolve()).then(call, call);
  lastTurns.set(budget, turn);
  return turn;
}
