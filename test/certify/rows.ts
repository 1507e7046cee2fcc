/** An observation from `[weight, status]` pairs. Answers are "1", "2", ...; the reference is "1". */
export const observe = (pairs, fields = {}) => ({
  id: "row",
  reference: "1",
  classes: pairs.map(([weight, status = "unformalized"], index) => ({ answer: String(index + 1), weight, status })),
  ...fields,
});

let made = 0;

/** Copies of one observation, each with an id of its own. */
export const many = (count, pairs, fields = {}) =>
  Array.from({ length: count }, () => observe(pairs, { id: `p${made++}`, ...fields }));

export const WRONG = { reference: "99" };
