import { mean, sum } from "simple-statistics";
import type { CertifyOptions } from "../../src/certify/index.js";
import { type Observation, offeredWeight } from "../../src/evidence/index.js";
import {
  labelOfSetting,
  observe,
  observeShuffled,
  printTable,
  resample,
  SETS,
  type SetName,
  type Setting,
} from "./pools.js";
import { seeded } from "./random.js";

const FOUR_SETTINGS: Setting[] = [
  { n: 100, epsilon: 0.1 },
  { n: 227, epsilon: 0.05 },
  { n: 227, epsilon: 0.1 },
  { n: 1000, epsilon: 0.05 },
];

export const SIX_SETTINGS: Setting[] = [0.05, 0.1].flatMap((epsilon) => [100, 227, 1000].map((n) => ({ n, epsilon })));

export const STRONG_SETS: SetName[] = ["GSM8K 4o-mini k40", "MATH-500 Phi-4 k80"];

const METHODS: CertifyOptions[] = [
  { rule: "formal", regime: "bonferroni" },
  { rule: "formal", regime: "dev-then-cal" },
  { rule: "formal", regime: "sequential" },
  { rule: "votes", regime: "sequential" },
  { rule: "combined", regime: "sequential" },
];

const nameOf = ({ rule, regime }: CertifyOptions): string => `${rule}, ${regime}`;

export function againstThePaper(pool: Observation[]): void {
  const rows = METHODS.map((method) => {
    const results = FOUR_SETTINGS.map((setting) => resample(pool, setting, method));
    const shares = results.map(({ share }) => share);
    return [nameOf(method), ...shares, mean(shares), Math.max(...results.map(({ broken }) => broken))];
  });
  const proved = pool.filter(({ classes }) => classes.some(({ status }) => status === "proved")).length;
  printTable(
    `Accepted share with Lean (${proved} of ${pool.length} problems have a proved class)`,
    ["n, ε", ...FOUR_SETTINGS.map(labelOfSetting), "mean", "most draws broken"],
    rows,
  );
  const share = (n: number, method: CertifyOptions): number => resample(pool, { n, epsilon: 0.1 }, method).share;
  printTable(
    "Labels at ε = 0.10",
    ["method", "accepted share"],
    [
      ["the default, 100 labels", share(100, {})],
      ["formal, bonferroni, 500 labels", share(500, { rule: "formal", regime: "bonferroni" })],
    ],
  );
}

/** Half the problems get a statement. A share `unfaithful` of those proves a wrong class, if one of the top 4 is. */
function withFormalizer(pool: Observation[], unfaithful: number): Observation[] {
  const random = seeded(7);
  return pool.map((row) => {
    if (random() < 0.5) return row;
    const faithful = random() >= unfaithful;
    const choices = row.classes.slice(0, 4).filter(({ correct }) => correct === faithful);
    const proved = choices[Math.floor(random() * choices.length)];
    return { ...row, classes: row.classes.map((each) => (each === proved ? { ...each, status: "proved" } : each)) };
  });
}

export function underPoorFormalizers(data: string): void {
  const sets: SetName[] = [...STRONG_SETS, "MATH-500 Qwen 1.5B k8"];
  const methods = METHODS.filter((method) => method.rule !== "formal" || method.regime !== "sequential");
  const rows = sets.flatMap((set) =>
    [0, 0.1, 0.4].map((unfaithful) => {
      const pool = withFormalizer(observe(data, set, "--no-lean"), unfaithful);
      const shares = methods.map((method) => resample(pool, { n: 250, epsilon: 0.15 }, method).share);
      return [set, `${unfaithful * 100}%`, ...shares];
    }),
  );
  printTable("Simulated formalizers, n = 250, ε = 0.15", ["samples", "unfaithful", ...methods.map(nameOf)], rows);
}

export function earlyStopping(data: string): void {
  const runs = (Object.keys(SETS) as SetName[]).flatMap((set) => [
    { set, name: set as string, replay: observe },
    { set, name: "the same, shuffled", replay: observeShuffled },
  ]);
  const rows = runs.map(({ set, name, replay }) => {
    const [all, stopped] = [observe(data, set, "--no-lean"), replay(data, set, "--no-lean", "--stop-early")];
    const used = sum(stopped.map(({ samples = 0 }) => samples)) / sum(stopped.map(offeredWeight));
    const before = SIX_SETTINGS.map((setting) => resample(all, setting, {}).share);
    const changes = SIX_SETTINGS.map((setting, index) => resample(stopped, setting, {}).share - (before[index] ?? 0));
    return [name, used, mean(before), mean(changes), ...changes];
  });
  printTable(
    "Early stopping: the change in accepted share",
    ["samples", "share used", "mean share, unstopped", "mean change", ...SIX_SETTINGS.map(labelOfSetting)],
    rows,
  );
}
