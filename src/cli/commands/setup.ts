import type { Command } from "commander";
import { ServiceError } from "../../errors.js";
import { createLeanPool, setUpLean } from "../../lean/index.js";
import { addExample } from "../options.js";

export function define(command: Command): void {
  addExample(command, "covcal setup", "COVCAL_LEAN=~/lean-4.33.0 covcal setup   # a Lean that is not on the PATH");
  command.action(async () => {
    const log = (line: string): void => void process.stderr.write(`${line}\n`);
    await setUpLean(log);
    const pool = createLeanPool({ jobs: 1 });
    const { status, message } = await pool.check({ statement: "2 + 2 = 4" }).finally(() => pool.close());
    if (status !== "proved") throw new ServiceError(`Lean did not prove 2 + 2 = 4: ${message ?? status}`);
    log("Lean is ready.");
  });
}
