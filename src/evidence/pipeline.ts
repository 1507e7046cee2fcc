import { copyTest, isRecord } from "./copies.js";
import type { Pipeline } from "./observation.js";

interface Difference {
  path: string[];
  expected: unknown;
  found: unknown;
}

/** Compares as JSON does: the order of keys is nothing, and neither is a key whose value is undefined. */
function firstDifference(expected: unknown, found: unknown): Difference | null {
  if (expected === found) return null;
  if (!isRecord(expected) || !isRecord(found) || Array.isArray(expected) !== Array.isArray(found)) {
    return { path: [], expected, found };
  }
  for (const key in expected) {
    const inner = firstDifference(expected[key], found[key]);
    if (inner) return { ...inner, path: [key, ...inner.path] };
  }
  for (const key in found) {
    if (!Object.hasOwn(expected, key) && found[key] !== undefined)
      return { path: [key], expected: undefined, found: found[key] };
  }
  return null;
}

const show = (value: unknown): string => (value === undefined ? "absent" : JSON.stringify(value));

/**
 * How one pipeline differs from another, in words, or null when they are the same. An absent one matches only an
 * absent one.
 * @example pipelineMismatch({ sampler: "a" }, { sampler: "b" }); // => 'its `sampler` is "b", not "a"'
 */
export function pipelineMismatch(
  expected: Pipeline | null | undefined,
  found: Pipeline | null | undefined,
): string | null {
  const difference = firstDifference(expected ?? undefined, found ?? undefined);
  if (!difference) return null;
  if (found == null) return "it records no pipeline, where one is expected";
  if (expected == null) return "it records a pipeline, where none is expected";
  const subject = difference.path.length > 0 ? `its \`${difference.path.join(".")}\`` : "its pipeline";
  return `${subject} is ${show(difference.found)}, not ${show(difference.expected)}`;
}

/** `pipelineMismatch` against one pipeline, for many rows. */
export function pipelineChecker(expected: Pipeline | null): (found: Pipeline | undefined) => string | null {
  const isCopy = copyTest(expected ?? undefined);
  return (found) => (isCopy(found) ? null : pipelineMismatch(expected, found));
}

/** One setting of a pipeline, or undefined where it has none, as another producer's may not. */
export function pipelineSetting(pipeline: Pipeline | null | undefined, ...path: string[]): unknown {
  return path.reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), pipeline);
}
