export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

type Test = (found: unknown) => boolean;

/** A test for each item that has parts. The rest are compared where they stand, which saves a call apiece. */
const testsFor = (values: unknown[]): (Test | undefined)[] =>
  values.map((value) => (isRecord(value) ? copyTest(value) : undefined));

function listTest(values: unknown[]): Test {
  const tests = testsFor(values);
  return (found) => {
    if (!Array.isArray(found) || found.length !== values.length) return false;
    for (let index = 0; index < values.length; index++) {
      const test = tests[index];
      if (test ? !test(found[index]) : found[index] !== values[index]) return false;
    }
    return true;
  };
}

function recordTest(keys: string[], values: unknown[]): Test {
  const tests = testsFor(values);
  return (found) => {
    if (!isRecord(found) || Array.isArray(found)) return false;
    let index = 0;
    for (const key in found) {
      const test = tests[index];
      if (key !== keys[index] || (test ? !test(found[key]) : found[key] !== values[index])) return false;
      index++;
    }
    return index === keys.length;
  };
}

/** A quick test for a copy of a JSON value as it is now, with its keys in the same order. */
export function copyTest(expected: unknown): Test {
  if (Array.isArray(expected)) return listTest([...expected]);
  if (isRecord(expected)) return recordTest(Object.keys(expected), Object.values(expected));
  return (found) => found === expected;
}
