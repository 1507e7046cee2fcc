import { expect, test } from "vitest";
import { certify } from "../../../src/certify/index.js";
import { many, WRONG } from "../../certify/rows.js";
import { covcal, scratch } from "../../support/cli.js";

const made = certify(many(60, [[8]]));

function audit(rows, { certificate = made, flags = [] } = {}) {
  const { write } = scratch();
  return covcal([
    "audit",
    write("fresh.jsonl", rows),
    "--certificate",
    write("c.json", JSON.stringify(certificate)),
    ...flags,
  ]);
}

test("a certificate that holds exits 0", async () => {
  expect(await audit(many(40, [[8]]))).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^Holds/) });
});

test("a violated one exits 3", async () => {
  const { exitCode, stdout, stderr } = await audit([...many(20, [[8]]), ...many(20, [[8]], WRONG)], {
    flags: ["--json"],
  });
  expect(exitCode).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({ status: "violated", accepted: 40, errors: 20 });
  expect(stderr).toMatch(/^Violated/);
});

test("rows of another pipeline, and an edited certificate, exit 2", async () => {
  const foreign = await audit(many(1, [[8]], { pipeline: "other" }));
  expect(foreign).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/fresh.jsonl, row 1: .*pipeline/) });
  const edited = await audit(many(1, [[8]]), { certificate: { ...made, accepted: 600 } });
  expect(edited).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/c.json: .*does not add up/) });
});

test("it says when rows are of a kind that the certificate does not cover", async () => {
  const { stdout } = await audit([...many(3, [[8]]), ...many(40, [[4]])]);
  expect(stdout).toMatch(/^Inconclusive[\s\S]*does not cover 40 rows/);
});
