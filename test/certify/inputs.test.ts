import { expect, test } from "vitest";
import { audit, certify, minimumAccepted, parseCertificate } from "../../src/certify/index.js";
import { InputError } from "../../src/errors.js";
import { evaluate } from "../../src/evaluate/index.js";

const row = (id, weights) => ({
  id,
  classes: weights.map((weight, rank) => ({ answer: `${rank}`, weight, status: "unformalized", correct: rank === 0 })),
});

test("weights that add up to 1 only roughly are not a mix of counts", () => {
  const certificate = certify([row(1, [1 / 3, 1 / 3, 1 / 3]), row(2, [0.7, 0.3])]);
  expect(parseCertificate(certificate).offered).toEqual({ min: 0.9999999999999999, max: 1, mixed: false });
});

test("rows that are not a list are bad input", () => {
  expect(() => certify(null)).toThrow(InputError);
  expect(() => certify([row(1, [1])], { dev: 0.3 })).toThrow("`dev` to be a list of observations, got 0.3");
});

const rows = Array.from({ length: 30 }, (_, id) => row(id, [8]));

test.each([
  [{ epsilom: 0.01 }, 'Unknown option "epsilom": the options are epsilon, delta, '],
  [{ alpha: 0.01 }, 'Unknown option "alpha"'],
  [0.01, "Expected `options` to be an object of named options, got 0.01."],
  [null, "got null"],
  [[], "got a list"],
  [new Map([["epsilon", 0.01]]), "an object of named options"],
  [{ epsilon: "0.01" }, 'strictly between 0 and 1, got "0.01"'],
  [{ seed: "one" }, "`seed` to be a whole number"],
])("the options %j are refused, not passed over", (options, message) => {
  for (const run of [certify, evaluate]) {
    expect(() => run(rows, options)).toThrow(InputError);
    expect(() => run(rows, options)).toThrow(message);
  }
});

test("the other entry points check their arguments too", () => {
  expect(() => evaluate(rows, { rule: "votes" })).toThrow('Unknown option "rule"');
  expect(() => evaluate(rows, { by: "level" })).toThrow("`by` to be a list of field names");
  expect(() => evaluate(null)).toThrow("a list of observations");
  expect(() => audit(rows, certify(rows), { delta: 0.01 })).toThrow("takes no options");
  expect(() => audit(rows[0], certify(rows))).toThrow("a list of observations");
  expect(() => minimumAccepted({ epsilon: 0.05, delta: 0.05 })).toThrow("`alpha`");
});
