import { expect, test } from "vitest";
import { readRows } from "../../src/formats/index.js";
import { scratch } from "../support/cli.js";
import { collect, refusal, rowsIn, valuesIn } from "./support.js";

const problem = { id: 1, problem: "p", reference: "4", candidates: ["5"] };
const chat = [
  { role: "user", content: "p" },
  {
    role: "assistant",
    content: [
      { type: "reasoning", reasoning: "4?" },
      { type: "text", text: "5" },
    ],
  },
];

test.each([
  [{ question: "p", answer: 4, responses: [5] }],
  [{ question: "p", gold: "4", answer: "5" }],
  [{ Prompt: "p", groundTruth: ["4"], Completion: "5" }],
  [{ question: "p", answer: "2 + 2 = <<2+2=4>>4\n#### 4", output: "5" }],
  [{ problem: "p", solution: "Adding them, we get $\\boxed{4}$.", generations: [{ text: "5" }] }],
  [{ prompt: chat, reward_model: { ground_truth: "4" }, responses: [chat] }],
  [{ prompt: "p", target: "4", completion: chat }],
])("recognises %j", async (row) => {
  expect(await valuesIn("a.jsonl", [row])).toMatchObject([problem]);
});

test.each([
  [{ question: "p", answer: "4" }, "answer"],
  [{ question: "p", answer: "4", solution: "5" }, "answer"],
  [{ question: "p", gold: "4", solution: "5" }, "solution"],
])("will not guess whose answer is in %j", async (row, name) => {
  expect(await refusal("a.jsonl", [row])).toBe(
    `a.jsonl, row 1: \`${name}\` could be the reference or the model's answer. ` +
      `Say which, with --reference-column ${name} or --candidates-column ${name}.`,
  );
});

test("a flag settles it, and reaches into objects", async () => {
  const read = (row, columns) => valuesIn("a.jsonl", [row], { columns });
  expect(await read({ question: "p", answer: "4", solution: "5" }, { candidates: "solution" })).toEqual([problem]);
  const columns = { id: "n", problem: "Text", reference: "meta.right", candidates: "tries" };
  expect(await read({ n: 1, text: "p", meta: { right: 4 }, tries: ["5"] }, columns)).toMatchObject([problem]);
  expect(await refusal("a.jsonl", [problem], { columns: { reference: "gold" } })).toMatch(
    /no `gold`, which --reference-column/,
  );
});

test("when samples are still to be drawn, a lone answer is the reference", async () => {
  expect(await valuesIn("a.jsonl", [{ question: "p", answer: "4" }], { needs: { candidates: false } })).toEqual([
    { ...problem, candidates: [] },
  ]);
});

test.each([
  [
    { problem: "p", reference: "1" },
    /row 2: missing or empty candidates .* has: problem, reference\. .*--candidates-column/,
  ],
  [{ candidates: [], reference: "1" }, /row 2: missing or empty problem text/],
  [{ ...problem, reference: " " }, /row 2: missing or empty reference/],
  [{ ...problem, reference: ["1", "2"] }, /row 2: `reference` must be one answer/],
  [{ ...problem, candidates: "5" }, /row 2: `candidates` must be a list/],
  [{ ...problem, candidates: [{ weight: 1 }] }, /row 2: `candidates\[0\]` must be text/],
  [{ ...problem, problem: [{ type: { toString: 1 }, text: "p" }] }, /row 2: `problem` must be text/],
  [{ ...problem, id: [] }, /row 2: `id` must be text or a number/],
  [{ ...problem, candidates: Array(2).fill({ text: "1", weight: 1e308 }) }, /row 2: the sum of the weights/],
  [{ ...problem, candidates: Array(1_000_001).fill(1) }, /row 2: more than the limit of 1000000 candidates/],
  [{ id: 1, classes: [{ answer: "1", weight: -1, status: "proved" }] }, /row 2: `classes\[0\].weight`.*found -1/],
  [{ id: 1, classes: [{ answer: "1", weight: 1 }] }, /row 2: `classes\[0\].status` is missing/],
])("names the row and the cause: %#", async (row, message) => {
  expect(await refusal("a.jsonl", [problem, row], { needs: { reference: true } })).toMatch(message);
});

test("missing answers are samples, unknown fields are kept, and ids default to positions", async () => {
  const rows = await rowsIn("a.jsonl", [
    { problem: "p", candidates: [null, ""], statement: "fun a => a = 1", samples: 2, meta: { level: 3 } },
    { id: "x", problem: "p", candidates: null, reference: null },
    { id: "o", classes: [{ answer: 7, weight: 1, status: "proved", correct: null }], reference: 7 },
  ]);
  expect(rows.map(({ value }) => value)).toEqual([
    { id: 1, problem: "p", candidates: ["", ""], statements: ["fun a => a = 1"], samples: 2, meta: { level: 3 } },
    { id: "x", problem: "p", candidates: [] },
    { id: "o", classes: [{ answer: "7", weight: 1, status: "proved" }], reference: "7" },
  ]);
  expect(rows.map(({ idByPosition }) => idByPosition)).toEqual([true, undefined, undefined]);
});

test("an observation that carries a problem_id along is not taken for the paper's", async () => {
  const observation = { id: 1, problem_id: "x", classes: [{ answer: "1", weight: 1, status: "proved" }] };
  expect(await valuesIn("a.jsonl", [observation])).toEqual([observation]);
});

test("a file that is named twice, here through its folder, is refused", async () => {
  const { dir, write } = scratch();
  await expect(collect(readRows([dir, write("a.jsonl", [problem])]))).rejects.toThrow(/a.jsonl is named twice/);
});

test("whole problems with one id stay apart, so that calibration can refuse them", async () => {
  expect(await valuesIn("a.jsonl", [problem, problem])).toEqual([problem, problem]);
});

test("samples are gathered by problem, with their weights and the fields that they share", async () => {
  const sample = (id, problem_id, response, weight) => ({
    id,
    problem_id,
    problem: "p",
    response,
    weight,
    level: 1,
    seed: id,
  });
  expect(
    await valuesIn("a.jsonl", [sample(1, "b", "x", 1), problem, sample(2, "a", "y", "2"), sample(3, "b", "z", 0)]),
  ).toEqual([
    {
      id: "b",
      problem: "p",
      level: 1,
      candidates: [
        { text: "x", weight: 1 },
        { text: "z", weight: 0 },
      ],
    },
    problem,
    { id: "a", problem: "p", level: 1, seed: 2, candidates: [{ text: "y", weight: 2 }] },
  ]);
});

test("--id-column may name the question itself", async () => {
  const rows = [1, 2].map((id) => ({ id, question: "p", response: id }));
  expect(await valuesIn("a.jsonl", rows, { columns: { id: "question" } })).toEqual([
    { id: "p", problem: "p", candidates: ["1", "2"] },
  ]);
});

test("samples that share an id but not a reference are refused", async () => {
  const rows = ["1", "2"].map((gold) => ({ id: 7, question: "p", gold, response: "1" }));
  expect(await refusal("a.jsonl", rows)).toMatch(/^a.jsonl, row 2: the reference is "2", .*a.jsonl, row 1\) has "1"/);
});

test("samples scattered over more than memory holds come back in order", async () => {
  const { write } = scratch();
  const text = (id, seed) => `${id}/${seed}\n${"é".repeat(9000)}`;
  const ids = Array.from({ length: 400 }, (_, at) => (at * 7919) % 400);
  const files = [0, 1, 2].map((seed) =>
    write(
      `${seed}.jsonl`,
      (seed ? ids.toReversed() : ids).map((id) => ({ id, problem: "p", response: text(id, seed) })),
    ),
  );
  expect((await collect(readRows(files))).map(({ value }) => value)).toEqual(
    ids.map((id) => ({ id, problem: "p", candidates: [0, 1, 2].map((seed) => text(id, seed)) })),
  );
});

test.each([
  ["candidates,weights", '"[""1"",""2""]","[1, 3]"'],
  ["candidates,weight", "['1' '2'],[1. 3.]"],
  ["response_1,response_2,weights", '1,2,"[1, 3]"'],
])("a table's list of weights counts, with the columns %s", async (header, cells) => {
  const [{ candidates }] = await valuesIn("a.csv", `problem,${header}\np,${cells}\n`);
  expect(candidates).toEqual([
    { text: "1", weight: 1 },
    { text: "2", weight: 3 },
  ]);
});

test("beside several candidates, `weights` must be a list, and a lone `weight` is the problem's own", async () => {
  expect(await refusal("a.csv", "problem,response_1,response_2,weights\np,1,2,1 3\n")).toContain(
    "`weights` must be a list",
  );
  expect(await valuesIn("a.csv", "problem,response_1,response_2,weight\np,1,2,5\n")).toEqual([
    { id: 1, problem: "p", candidates: ["1", "2"], weight: "5" },
  ]);
});

test("a table's list of scores is the harness's", async () => {
  const [row] = await rowsIn("a.csv", 'problem,responses,scores\np,"[""1"",""2""]","[1, 0]"\n');
  expect(row.harnessScores).toEqual([true, false]);
});

test("an observation whose pipeline was flattened into columns is refused", async () => {
  expect(await refusal("a.csv", "id,classes,pipeline.sampler\n1,[],small\n")).toContain("the pipeline is split");
});

test("a problem has at most 256 statements", async () => {
  const row = (count) => [{ problem: "p", candidates: [], statements: Array(count).fill("s") }];
  expect(await valuesIn("a.jsonl", row(256))).toHaveLength(1);
  expect(await refusal("a.jsonl", row(257))).toBe(
    "a.jsonl, row 1: more than the limit of 256 statements for one problem.",
  );
});
