import * as z from "zod";
import { InputError } from "./errors.js";

/** @throws {InputError} Naming `subject` and each setting that is wrong. */
export function parseSettings<Schema extends z.ZodType>(
  schema: Schema,
  settings: unknown,
  subject: string,
): z.output<Schema> {
  const parsed = schema.safeParse(settings);
  if (!parsed.success) throw new InputError(`Bad ${subject}:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
