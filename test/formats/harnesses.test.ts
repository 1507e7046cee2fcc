import { describe, expect, test } from "vitest";
import { readRows } from "../../src/formats/index.js";
import { scratch } from "../support/cli.js";
import { collect, inspectSample, refusal, rowsIn, valuesIn } from "./support.js";

describe("lm-evaluation-harness", () => {
  const row = (doc_id, filter, exact_match, resps = [["3", "4", "4"]]) => ({
    doc_id,
    doc: { question: `Question ${doc_id}`, name: `n${doc_id}` },
    target: "Two and two make four.\n#### 4",
    arguments: { gen_args_0: { arg_0: "Q: shots" } },
    resps,
    filtered_resps: ["3"],
    filter,
    metrics: ["exact_match"],
    exact_match,
  });

  test("counts the responses once, however many filters there are", async () => {
    const rows = await rowsIn("a.jsonl", [row(0, "maj@3", 1), row(1, "maj@3", 0), row(0, "score-first", 0)]);
    expect(rows).toMatchObject([
      {
        value: { id: 0, problem: "Question 0", reference: "4", candidates: ["3", "4", "4"] },
        harnessScores: [false, null, null],
        harnessVote: true,
      },
      { value: { id: 1 }, harnessVote: false },
    ]);
  });

  test("keeps the tasks of a folder apart, and leaves out its results file", async () => {
    const { dir, write } = scratch();
    for (const task of ["a", "b"]) write(`samples_${task}.jsonl`, [row(0, "none", 1)]);
    write("results_1.json", "{}");
    expect((await collect(readRows([dir]))).map(({ value }) => value.id)).toEqual([
      "samples_a.jsonl:0",
      "samples_b.jsonl:0",
    ]);
  });

  test("takes an id from the document on request", async () => {
    expect(await valuesIn("a.jsonl", [row(5, "none", 1)], { columns: { id: "doc.name" } })).toMatchObject([
      { id: "n5" },
    ]);
  });

  test("refuses a multiple-choice task's log-likelihoods", async () => {
    expect(await refusal("a.jsonl", [row(0, "none", 1, [[["-1.5", "False"]]])])).toMatch(/log-likelihoods/);
  });
});

describe("Inspect", () => {
  const hash = "0".repeat(32);
  const samples = [
    inspectSample(1, 1, [
      { type: "reasoning", reasoning: "3" },
      { type: "text", text: "2" },
    ]),
    {
      ...inspectSample(2, 1, ""),
      output: { choices: [], completion: "" },
      scores: null,
      error: { message: "timeout" },
    },
    { ...inspectSample(1, 2, `attachment://${hash}`, "I"), attachments: { [hash]: "long" }, target: ["2"] },
  ];

  test.each([
    ["as written", { version: 2, eval: {}, plan: {}, results: { scores: [] }, samples, reductions: [{ samples: [] }] }],
    ["with its keys reordered", { samples, plan: {}, eval: {} }],
  ])("a JSON log %s has epochs as candidates, and no sample for a failed run", async (_title, log) => {
    expect(await rowsIn("a.json", JSON.stringify(log, null, 2))).toMatchObject([
      {
        value: { id: 1, problem: "Double 1.", reference: "2", candidates: ["2", "long"] },
        harnessScores: [true, false],
      },
      { value: { id: 2, candidates: [] } },
    ]);
  });
});

describe("NeMo-Skills", () => {
  test.each([
    ["its text", (n) => ({ problem: `p${n}` })],
    ["its line", () => ({})],
  ])("a folder of seeds is joined by %s, in numeric order", async (_title, problem) => {
    const { dir, write } = scratch();
    for (const seed of [10, 2]) {
      const row = (n) => ({
        ...problem(n),
        generation: `${n}.${seed}`,
        predicted_answer: "x",
        expected_answer: 1,
        symbolic_correct: seed === 2,
      });
      write(`output-rs${seed}.jsonl`, [row(1), row(2)]);
      write(`output-rs${seed}.jsonl.done`, "");
    }
    write("metrics.json", "{}");
    expect(await collect(readRows([dir], { needs: { problem: false } }))).toMatchObject([
      { value: { id: 1, reference: "1", candidates: ["1.2", "1.10"] }, harnessScores: [true, false] },
      { value: { id: 2, candidates: ["2.2", "2.10"] } },
    ]);
  });
});

test("Qwen2.5-Math's full responses are read, not its extracted answers", async () => {
  const row = {
    idx: 0,
    question: "p",
    gt_cot: "…",
    gt: "4",
    answer: "4",
    code: ["So 4.", "So 5."],
    pred: ["4", "5"],
    score: [true, false],
  };
  expect(await rowsIn("a.jsonl", [row])).toMatchObject([
    { value: { id: 0, problem: "p", reference: "4", candidates: ["So 4.", "So 5."] }, harnessScores: [true, false] },
  ]);
});

describe("promptfoo", () => {
  const result = (vars, assert, output, promptIdx = 0) => ({
    promptIdx,
    testIdx: 0,
    vars,
    testCase: { vars, assert },
    prompt: { raw: "rendered" },
    response: output === undefined ? { error: "429" } : { output },
    success: output === "4",
  });
  const log = (...results) =>
    JSON.stringify({ evalId: "e", results: { version: 3, prompts: [], results }, config: {} });

  test("repeats are samples, and providers are kept apart", async () => {
    const vars = { id: "a", question: "p", answer: 4 };
    const assert = [{ type: "javascript", value: "true" }];
    const content = log(
      result(vars, assert, "4"),
      result(vars, assert, "6", 1),
      result(vars, assert, "5"),
      result(vars, assert),
    );
    expect(await rowsIn("a.json", content)).toMatchObject([
      { value: { id: "a", problem: "p", reference: "4", candidates: ["4", "5"] }, harnessScores: [true, false] },
      { value: { id: "prompt1:a", candidates: ["6"] } },
    ]);
  });

  test.each([
    ["equals", 4],
    ["contains", "\\boxed{4}"],
    ["icontains", "{{ sum }}"],
    ["regex", "\\b4\\b"],
  ])("the reference comes from %s %s", async (type, value) => {
    expect(await valuesIn("a.json", log(result({ sum: 4 }, [{ type, value }], "4")))).toMatchObject([
      { problem: "rendered", reference: "4" },
    ]);
  });

  test.each([
    [[{ type: "regex", value: "4|5" }]],
    [[{ type: "not-contains", value: "4" }]],
    [["4", "because"].map((value) => ({ type: "contains", value }))],
  ])("no reference is made up from %j", async (assert) => {
    const message = await refusal("a.json", log(result({}, assert, "4")), { needs: { reference: true } });
    expect(message).toMatch(/row 1: missing or empty reference.*--reference-column vars.NAME/);
  });
});

describe("OpenAI batch output", () => {
  const reply = (custom_id, body) => ({
    id: "batch_req",
    custom_id,
    response: { status_code: 200, body },
    error: null,
  });
  const chat = (...texts) => ({ choices: texts.map((content) => ({ message: { role: "assistant", content } })) });
  const output = [
    reply("q-2_sample_0", chat("4")),
    reply("q-1", chat("2", null)),
    reply("q-2-1", {
      output: [{ type: "reasoning" }, { type: "message", content: [{ type: "output_text", text: "5" }] }],
    }),
    { id: "batch_req", custom_id: "q-3", response: null, error: { code: "batch_expired" } },
  ];
  const problems = (text) => ({ problems: scratch().write("p.csv", text) });

  test("is joined to its problems, in their order", async () => {
    expect(await valuesIn("a.jsonl", output, problems("id,question,answer\nq-1,a,2\nq-2,b,4\nq-3,c,6\n"))).toEqual([
      { id: "q-1", problem: "a", reference: "2", candidates: ["2", ""] },
      { id: "q-2", problem: "b", reference: "4", candidates: ["4", "5"] },
      { id: "q-3", problem: "c", reference: "6", candidates: [] },
    ]);
  });

  test("names what is missing", async () => {
    expect(await refusal("a.jsonl", output)).toMatch(/row 1: missing or empty problem text.*--problems FILE/);
    expect(await refusal("a.jsonl", output, problems("id,question\nq-2,b\n"))).toMatch(
      /row 2: p.csv has no problem with the id "q-1"/,
    );
    expect(await refusal("a.jsonl", output, problems("id,question\n1,a\n1,b\n"))).toMatch(
      /^p.csv, row 3: the id "1" is also at/,
    );
  });
});

describe("the paper's observations", () => {
  const texts = ["0.5", "1/2", "1/2", "3", "3", "?"];
  const answerClass = (label, candidate_indices, class_status) => ({
    label,
    candidate_indices,
    class_status,
    weight: candidate_indices.length / 6,
  });
  const row = {
    problem_id: "a",
    candidates: texts.map((answer_text, sample_id) => ({ answer_text, weight: 1 / 6, sample_id })),
    classes: [
      answerClass("frac:1/2", [0, 1, 2], "proved"),
      answerClass("3", [3, 4], "illtyped"),
      answerClass("UNNORMALIZED::?", [5], "unformalized"),
    ],
    metadata: { problem_text: "p", reference_answer: "\\frac12", reference_class: "frac:1/2" },
  };

  test("keep their classes, statuses and labels, with counts for weights", async () => {
    expect(await valuesIn("observations.jsonl", [row])).toEqual([
      {
        id: "a",
        problem: "p",
        reference: "\\frac12",
        samples: 6,
        classes: [
          { answer: "1/2", weight: 3, status: "proved", correct: true },
          { answer: "3", weight: 2, status: "illtyped", correct: false },
          { answer: "?", weight: 1, status: "unformalized", correct: false },
        ],
      },
    ]);
  });

  test("can be read as problems", async () => {
    expect(await valuesIn("observations.jsonl", [row], { asProblems: true })).toEqual([
      { id: "a", problem: "p", reference: "\\frac12", candidates: texts },
    ]);
  });
});
