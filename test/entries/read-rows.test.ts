import { expect, test } from "vitest";
import { readRows } from "../../src/index.js";
import { collect } from "../formats/support.js";
import { scratch } from "../support/cli.js";

test("the package reads a file as the commands do", async () => {
  const rows = await collect(readRows(scratch().write("a.csv", "question,response,gold\np,1,2\np,2,2\n")));
  expect(rows).toMatchObject([{ kind: "problem", value: { problem: "p", candidates: ["1", "2"], reference: "2" } }]);
});
