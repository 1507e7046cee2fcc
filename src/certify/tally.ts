import { exceeds } from "../evidence/index.js";
import type { Certificate } from "./certificate.js";
import type { Tally } from "./regimes.js";
import type { LabelledRow } from "./rows.js";
import { reaches, type Selection, type Thresholds } from "./rules.js";
import { countScore, emptyHistogram } from "./score-bins.js";

interface Group {
  selection: Selection;
  rows: number;
  errors: number;
}

/** Counts one split's rows. Those that every threshold treats alike are counted together, and not kept. */
export class Counter {
  rows = 0;
  readonly #groups = new Map<number | string, Group>();
  #unscored = 0;
  #supplied = 0;
  #min = Number.POSITIVE_INFINITY;
  #max = 0;

  add({ selection, wrong, offered, supplied }: Omit<LabelledRow, "id">, times = 1): void {
    this.rows += times;
    if (supplied) this.#supplied += times;
    // One problem with no candidates must not stretch the range down to a single, always unanimous, sample.
    if (offered > 0) this.#min = Math.min(this.#min, offered);
    this.#max = Math.max(this.#max, offered);
    if (!selection) {
      this.#unscored += times;
      return;
    }
    const { score, coverage } = selection;
    const key = coverage ? `${score} ${coverage.typed} ${coverage.proved}` : score;
    let group = this.#groups.get(key);
    if (!group) {
      group = { selection, rows: 0, errors: 0 };
      this.#groups.set(key, group);
    }
    group.rows += times;
    if (wrong) group.errors += times;
  }

  tally(cells: readonly Thresholds[]): Tally {
    const groups = [...this.#groups.values()];
    const totals = (field: "rows" | "errors"): number[] =>
      cells.map((cell) =>
        groups.reduce((sum, group) => (reaches(group.selection, cell) ? sum + group[field] : sum), 0),
      );
    return { rows: this.rows, accepted: totals("rows"), errors: totals("errors") };
  }

  /** What kind of rows these were. */
  profile(): Pick<Certificate, "offered" | "suppliedShare" | "scores"> {
    const scores = emptyHistogram();
    countScore(scores, null, this.#unscored);
    for (const { selection, rows } of this.#groups.values()) countScore(scores, selection.score, rows);
    return {
      offered: { min: Math.min(this.#min, this.#max), max: this.#max, mixed: exceeds(this.#max, this.#min) },
      suppliedShare: this.#supplied / this.rows,
      scores,
    };
  }
}
