import { execa } from "execa";

export const childrenOf = async (pid) =>
  (await execa("pgrep", ["-P", `${pid}`], { reject: false })).stdout.split("\n").filter(Boolean).map(Number);

/** An orphan that has ended may linger as a zombie where nothing reaps it. */
export const isRunning = async (pid) =>
  /^[^Z]/.test((await execa("ps", ["-o", "stat=", "-p", `${pid}`], { reject: false })).stdout);
