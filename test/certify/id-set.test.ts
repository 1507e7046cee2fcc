import { expect, test } from "vitest";
import { hashOf } from "../../src/certify/hash.js";
import { IdSet } from "../../src/certify/id-set.js";

test("it keeps every id as it grows", () => {
  const set = new IdSet();
  const ids = ["", ...Array.from({ length: 5000 }, (_, index) => `row-${index}`)];
  expect(ids.filter((id) => set.has(id) || !set.add(id))).toEqual([]);
  expect(ids.filter((id) => !set.has(id) || set.add(id))).toEqual([]);
});

test("different ids with one hash are not repeats", () => {
  const set = new IdSet();
  expect(hashOf("costarring")).toBe(hashOf("liquid"));
  expect([set.add("costarring"), set.has("liquid"), set.add("liquid"), set.add("liquid")]).toEqual([
    true,
    false,
    true,
    false,
  ]);
});
