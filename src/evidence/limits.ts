import type * as z from "zod";

/** The most that one problem may have, in a file, on the server and in the library. Each statement costs Lean's time. */
export const PROBLEM_LIMITS = { candidates: 1_000_000, statements: 256 } as const;

export const pastLimit = (field: keyof typeof PROBLEM_LIMITS): string =>
  `more than the limit of ${PROBLEM_LIMITS[field]} ${field} for one problem`;

/**
 * `safeParse` that stops at the first fault. Left to itself, zod describes every bad item of a list, at a thousand times
 * the item's size. Its own `validate` sets this option, which its types keep private.
 */
export function parseToFirstFault<T>(schema: z.ZodType<T>, value: unknown): z.ZodSafeParseResult<T> {
  return schema.safeParse(value, { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>);
}
