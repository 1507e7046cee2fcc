/** What `sources/Covcal/Worker.lean` takes and gives. */

export interface Problem {
  line: number;
  column: number;
  text: string;
}

/** What a step left behind. It succeeded when `errors` is empty. */
export interface Report {
  errors: Problem[];
  goals: string[];
  /** Whether a budget ran out. */
  exhausted: boolean;
}

export type Verdict = "holds" | "fails" | "unknown" | "exhausted";

/** An operator and its arguments. */
export type Described = [string, ...unknown[]];

export interface Description {
  formula: Described;
  /** True equations, for evaluation to prove, on which `formula` relies. */
  equations: string[];
  /** The goal with definitions unfolded, when `formula` describes that. */
  restated: string | null;
}

export interface Verified {
  ok: boolean;
  lemmas: Report;
  proof: Report;
}

/** Offsets in bytes. */
type Range = [number, number];

export interface Loaded {
  targets: { name: string; line: number; declaration: Range; body: Range; statement: string; goals: string[] }[];
  skipped: number[];
  errors: Problem[];
}

/** With a `target`, a request is about the loaded file as it stands just before that target. */
interface Scoped {
  target?: number;
}

/** Each request and its reply. `state`, `apply` and `target` set the worker's goals, which others name by position. */
export interface Requests {
  /** The first request. It gives the commands that set up the scope, and the tactics that the imports add. */
  start: [{ settings: string; samples: string[] }, { commands: string; tactics: string[] }];
  state: [{ statement: string }, Report];
  apply: [
    { predicate: string; answers: string[] },
    { report: Report; answerType?: string; literal?: boolean; answers?: Report[] },
  ];
  evaluate: [{ heartbeats: number }, Verdict[]];
  describe: [{ goal: number; heartbeats: number }, Description | null];
  verify: [
    { goal: number; negated: boolean; proof: string; lemmas?: string; heartbeats: number; explain: boolean },
    Verified,
  ];
  load: [{ text: string }, Loaded];
  target: [{ target: number }, { reverted: string[]; tactics: string[] }];
  fill: [{ target: number; proof: string; lemmas?: string; heartbeats?: number }, Verified];
  imports: [Scoped, string[]];
  /** Each declaration's name, the constants in its type, and its doc. */
  list: [Scoped & { imported: boolean }, [string, string[], string | null][]];
  types: [Scoped & { names: string[] }, string[] | null];
}

export type Ask = <Op extends keyof Requests>(op: Op, request: Requests[Op][0]) => Promise<Requests[Op][1]>;
