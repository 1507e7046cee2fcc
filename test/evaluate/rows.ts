import { many, WRONG } from "../certify/rows.js";

/** 400 rows on which the selectors must differ: proofs of minority answers are wrong, and so are split votes. */
export const mixedRows = () => [
  ...many(240, [[8, "proved"]], { meta: { level: 2 } }),
  ...many(40, [[8]], { meta: { level: 2 } }),
  ...many(60, [[7], [1, "proved"]], { meta: { level: 10 } }),
  ...many(60, [[4], [4]], WRONG),
];
