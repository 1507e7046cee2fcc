import { type Command, InvalidArgumentError } from "commander";

export function positiveInteger(text: string): number {
  const value = Number(text);
  if (!Number.isSafeInteger(value) || value < 1) throw new InvalidArgumentError("Expected a whole number, at least 1.");
  return value;
}

export function addExample(command: Command, ...lines: string[]): void {
  command.addHelpText("after", `\nExample:\n${lines.map((line) => `  ${line}`).join("\n")}`);
}

export function finiteNumber(text: string): number {
  const value = Number(text);
  if (text.trim() === "" || !Number.isFinite(value)) throw new InvalidArgumentError("Expected a number.");
  return value;
}

/** Collects a flag that may be given several times. */
export function repeatable(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Drops the flags that were not given, so that spreading the rest overrides nothing else. */
export function given<T extends object>(flags: T): Partial<T> {
  return Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined)) as Partial<T>;
}
