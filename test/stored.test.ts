import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decide, observationSchema, parseCertificate } from "../src/index.js";
import { fromJsonl } from "./support/cli.js";

const stored = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

// These files stand for what users have kept. They are never regenerated.
test("a version 1 certificate and its observations open whole, and give the same verdicts", () => {
  const certificate = JSON.parse(stored("certificate-v1.json"));
  const observations = fromJsonl(stored("observations-v1.jsonl"));
  expect(parseCertificate(certificate)).toEqual(certificate);
  expect(observations.map((row) => observationSchema.parse(row))).toEqual(observations);
  expect(observations.map((row) => decide(row, certificate))).toMatchObject([
    { id: "p514", decision: "accept", basis: "proof" },
    { id: "p100", decision: "abstain" },
  ]);
});
