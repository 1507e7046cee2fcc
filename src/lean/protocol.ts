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

/** `state` and `apply` set the worker's goals, which later requests name by position. */
export interface Requests {
  /** The first request. Its reply is the commands that set up the scope. */
  start: [{ imports: string[]; settings: string }, string];
  state: [{ statement: string }, Report];
  apply: [
    { predicate: string; answers: string[] },
    { report: Report; answerType?: string; literal?: boolean; answers?: Report[] },
  ];
  evaluate: [{ heartbeats: number }, Verdict[]];
  verify: [
    { goal: number; negated: boolean; proof: string; lemmas?: string; heartbeats: number; explain: boolean },
    { ok: boolean; lemmas: Report; proof: Report },
  ];
}

export type Ask = <Op extends keyof Requests>(op: Op, request: Requests[Op][0]) => Promise<Requests[Op][1]>;
