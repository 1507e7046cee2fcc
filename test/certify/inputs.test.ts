import { expect, test } from "vitest";
import { certify, parseCertificate } from "../../src/certify/index.js";
import { InputError } from "../../src/errors.js";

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
  expect(() => certify([row(1, [1])], { dev: 0.3 })).toThrow("`dev` to be a list of observations, got number");
});
