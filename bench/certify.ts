import { join } from "node:path";
import { parseArgs } from "node:util";
import { REGIMES, RULES } from "../src/certify/index.js";
import { againstMapie, speed } from "./certify/mapie.js";
import { DELTA, observe, printTable, readPool } from "./certify/pools.js";
import { againstThePaper, earlyStopping, underPoorFormalizers } from "./certify/power.js";
import { falseShare, WORLDS } from "./certify/validity.js";

const USAGE = `Usage: npx tsx bench/certify.ts DATA [SECTION...] [--observations FILE] [--python PATH]
  DATA            a folder with samples/ and statements/
  --observations  the Qwen k8 set, already observed with Lean; else it is observed now
  --python        a Python that has MAPIE (default python3)`;

const VALIDITY_DRAWS = 1000;

function validity(): void {
  const methods = [
    ...RULES.flatMap((rule) => REGIMES.map((regime) => ({ rule, regime, withDev: false }))),
    { rule: "combined", regime: "sequential", withDev: true } as const,
  ];
  const rows = WORLDS.map((world) => {
    const shares = methods.map((method) => falseShare(world, { ...method, delta: DELTA, draws: VALIDITY_DRAWS }));
    const worst = REGIMES.map((regime) => Math.max(...shares.filter((_, index) => methods[index]?.regime === regime)));
    return [world.name, String(world.rows), ...worst];
  });
  printTable(`False certificates at δ = ${DELTA}, the worst rule of each regime`, ["world", "n", ...REGIMES], rows);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { observations: { type: "string" }, python: { type: "string", default: "python3" } },
});
const [data = "", ...wanted] = positionals;

const sections: Record<string, () => void> = {
  paper: () =>
    againstThePaper(
      values.observations
        ? readPool(values.observations)
        : observe(data, "MATH-500 Qwen 1.5B k8", "--statements", join(data, "statements", "math500.jsonl")),
    ),
  formalizers: () => underPoorFormalizers(data),
  mapie: () => againstMapie(data, values.python),
  stopping: () => earlyStopping(data),
  speed: () => speed(data, values.python),
  validity,
};

if (data === "" || wanted.some((name) => !Object.hasOwn(sections, name))) {
  console.error(`${USAGE}\n  SECTION         ${Object.keys(sections).join(", ")} (default: all)`);
  process.exit(2);
}
for (const name of wanted.length > 0 ? wanted : Object.keys(sections)) sections[name]?.();
