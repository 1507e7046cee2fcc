/** Times one feature of the built library on a file's rows, and prints the seconds. Reading the file is not counted. */
import { readFileSync } from "node:fs";
import pMap from "p-map";
import { timed } from "./measure.js";

type Library = typeof import("../../src/index.js");

const built = (name: string): Promise<unknown> => import(`${process.cwd()}/dist/${name}.js`);
const [feature = "", file = "", certificateFile = ""] = process.argv.slice(2);
const covcal = (await built("index")) as Library;
const rows = readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

async function observe(lean: boolean): Promise<void> {
  const judge = await covcal.createJudge({ lean, cache: false });
  await pMap(rows, judge.observe, { concurrency: 16 });
  await judge.close();
}

async function check(): Promise<void> {
  const pool = ((await built("prove")) as typeof import("../../src/entries/prove.js")).createLeanPool();
  await pMap(rows, (row) => pool.check(row), { concurrency: 16 });
  await pool.close();
}

const features: Record<string, () => unknown> = {
  extract: () => rows.map(({ candidates }) => candidates.map((text: string) => covcal.extractAnswer(text))),
  group: () => rows.map(({ candidates }) => covcal.groupAnswers(candidates)),
  grade: () =>
    rows.map(({ candidates, reference, problem }) =>
      candidates.map((text: string) => covcal.grade(text, reference, { problem }).verdict),
    ),
  observeVotes: () => observe(false),
  observe: () => observe(true),
  check,
  certify: () => covcal.certify(rows),
  judge: () => {
    const certificate = JSON.parse(readFileSync(certificateFile, "utf8"));
    return rows.map((row) => covcal.decide(row, certificate).decision);
  },
  evaluate: async () => ((await built("evaluate")) as typeof import("../../src/evaluate/index.js")).evaluate(rows),
};

const run = features[feature];
if (!run) throw new Error(`Expected one of ${Object.keys(features).join(", ")}.`);
console.log(await timed(run));
