/** Each command's line in the help. Its options and its work are in `commands/`, under the same name. */
export const summaries: Record<string, string> = {
  grade: "grade each candidate answer against its reference",
  observe: "group each problem's answers and gather Lean evidence about them",
  certify: "make a certificate from labelled problems or observations",
  judge: "accept one answer or abstain, under a certificate",
  audit: "test a certificate against fresh labels",
  evaluate: "compare selectors on labelled data, and write a report",
  check: "prove, refute or verify Lean statements",
  export: "write the proofs kept in observations as a Lean file",
  prove: "prove theorems with a model and Lean's feedback",
  corpus: "turn a prover's trajectories into training data",
  serve: "answer grade, judge and check requests over HTTP",
  worker: "observe problems taken from a Redis queue",
  setup: "find or install Lean, and compile the worker",
  doctor: "show what covcal finds on this machine",
};
