import { describe, expect, onTestFinished, test } from "vitest";
import { certify, createJudge, InputError } from "../../src/index.js";
import { startModelServer } from "../support/model-server.js";
import { sums } from "../support/problems.js";

async function open(options = {}) {
  const judge = await createJudge({ cache: false, jobs: 1, ...options });
  onTestFinished(() => judge.close());
  return judge;
}

async function model(script) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  return { server, settings: { model: "scripted", baseUrl: server.url, retries: 0 } };
}

const statuses = ({ classes }) => classes.map(({ answer, status }) => [answer, status]);

describe("observing without Lean", () => {
  test("groups equal values, counts a sample with no answer, and carries other fields", async () => {
    const judge = await open({ lean: false });
    const observation = await judge.observe({
      id: 7,
      problem: "Halve 1.",
      level: 3,
      reference: "0.5",
      candidates: ["1/2", "0.5", "1/2", { text: "3", weight: 0.5 }, ""],
    });
    expect(observation).toEqual({
      id: 7,
      problem: "Halve 1.",
      level: 3,
      reference: "0.5",
      samples: 4.5,
      classes: [
        { answer: "1/2", weight: 3, status: "unformalized" },
        { answer: "3", weight: 0.5, status: "unformalized" },
      ],
      pipeline: judge.pipeline,
    });
  });

  test("a row cannot dictate its own evidence or pipeline", async () => {
    const judge = await open({ lean: false });
    const forged = {
      classes: [{ answer: "9", weight: 9, status: "proved" }],
      offered: 9,
      supplied: true,
      pipeline: "x",
    };
    const plain = { problem: "p", candidates: ["1"] };
    expect(await judge.observe({ ...plain, ...forged })).toEqual(await judge.observe(plain));
  });

  test.each([
    [{ problem: "p" }, /candidates/],
    [{ candidates: [] }, /problem/],
    [{ problem: "p", candidates: [{ text: "1", weight: -1 }] }, /candidates\.0/],
    [{ problem: "p", candidates: [{ text: "1", weight: Number.NaN }] }, /candidates\.0/],
  ])("refuses %j", async (problem, cause) => {
    await expect((await open({ lean: false })).observe(problem)).rejects.toThrow(cause);
  });

  test("refuses a misspelt option, which would otherwise change the pipeline unnoticed", async () => {
    await expect(createJudge({ lean: false, stopearly: true })).rejects.toThrow(InputError);
  });

  test("stops early on a clear lead, and records what was offered", async () => {
    const judge = await open({ lean: false, stopEarly: true });
    const clear = await judge.observe({ problem: "p", candidates: Array(40).fill("4") });
    expect(clear.offered).toBe(40);
    expect(clear.samples).toBeLessThanOrEqual(8);
    expect(clear.classes[0].weight).toBe(clear.samples);
    const open_ = await judge.observe({ problem: "p", candidates: Array.from({ length: 40 }, (_, k) => `${k % 20}`) });
    expect(open_.samples).toBeGreaterThan(clear.samples);
  });
});

describe("observing with Lean", () => {
  test("proves and refutes the four heaviest classes only", async () => {
    const observation = await (await open()).observe({
      problem: "Twice seven, in words.",
      statements: ["fun answer : ℚ => answer = 2 * 7"],
      candidates: ["13", "13", "13", "14", "28/2", "1", "2", "3"],
    });
    expect(observation.supplied).toBe(true);
    expect(observation.classes.map(({ status }) => status)).toEqual([
      "refuted",
      "proved",
      "refuted",
      "refuted",
      "unformalized",
    ]);
  });

  test("the reference changes no class and no status", async () => {
    const judge = await open();
    const [row] = sums(1, { from: 9, statements: true });
    const observed = await Promise.all(
      ["34", "35", undefined].map((reference) => judge.observe({ ...row, reference })),
    );
    expect(statuses(observed[0])).toEqual([
      ["35", "refuted"],
      ["34", "proved"],
    ]);
    for (const { classes } of observed) expect(classes).toEqual(observed[0].classes);
  });

  test("the built-in formalizer is the default, and can be turned off", async () => {
    const row = { problem: "Evaluate $2^{10} - 24$.", candidates: ["1000"] };
    expect(statuses(await (await open()).observe(row))).toEqual([["1000", "proved"]]);
    expect(statuses(await (await open({ formalizer: "none" })).observe(row))).toEqual([["1000", "unformalized"]]);
  });

  test("a proof ends sampling", async () => {
    const judge = await open({ stopEarly: true });
    const candidates = ["13", "14", ...Array(38).fill("15")];
    const observation = await judge.observe({
      problem: "p",
      statements: ["fun answer : ℚ => answer = 2 * 7"],
      candidates,
    });
    expect(observation).toMatchObject({ samples: 2, offered: 40 });
  });
});

test("an agent settles what the tactics cannot, and is part of the pipeline", async () => {
  const proof =
    "by\n  intro f h0 hs n\n  induction n with\n  | zero => simpa using h0\n  | succ k ih => rw [hs, ih]; omega";
  const { server, settings } = await model([`\`\`\`lean4\n${proof}\n\`\`\``]);
  const row = {
    problem: "A sequence starts at 0 and grows by 3. What is its slope?",
    candidates: ["3"],
    statements: ["fun answer : ℕ => ∀ f : ℕ → ℕ, f 0 = 0 → (∀ n, f (n + 1) = f n + 3) → ∀ n, f n = answer * n"],
  };
  expect(statuses(await (await open()).observe(row))).toEqual([["3", "typechecked"]]);
  const observation = await (await open({ prover: { rounds: 1, review: false }, model: settings })).observe(row);
  expect(statuses(observation)).toEqual([["3", "proved"]]);
  expect(observation.pipeline.prover).toMatchObject({ agent: "ax", rounds: 1 });
  expect(server.requests.length).toBeGreaterThan(0);
});

describe("sampling", () => {
  test("draws candidates for a bare problem, and names the model in the pipeline", async () => {
    const { server, settings } = await model(() => "It is \\boxed{4}.");
    const judge = await open({ lean: false, sample: 3, model: settings });
    const observation = await judge.observe({ problem: "What is 2 + 2?", reference: "secret" });
    expect(observation).toMatchObject({ samples: 3, classes: [{ answer: "4", weight: 3 }] });
    expect(observation.pipeline.sampler).toMatchObject({ model: "scripted" });
    expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain("secret");
  });

  test("early stopping asks for only the samples that it uses", async () => {
    const { server, settings } = await model(() => "\\boxed{4}");
    const judge = await open({ lean: false, sample: 40, stopEarly: true, model: settings });
    const { samples } = await judge.observe({ problem: "What is 2 + 2?" });
    expect(samples).toBeLessThan(40);
    expect(server.requests).toHaveLength(samples);
  });

  test("a key stays with its server when one role names another", async () => {
    process.env.COVCAL_TEST_KEY = "key-for-the-first-server";
    onTestFinished(() => delete process.env.COVCAL_TEST_KEY);
    const [first, second] = [await model([]), await model(["\\boxed{4}"])];
    const judge = await open({
      lean: false,
      sample: 1,
      model: { ...first.settings, apiKeyEnv: "COVCAL_TEST_KEY" },
      models: { sampler: { baseUrl: second.server.url } },
    });
    await judge.observe({ problem: "What is 2 + 2?" });
    expect(second.server.requests).toHaveLength(1);
    expect(JSON.stringify(second.server.requests[0].headers)).not.toContain("key-for");
  });
});

describe("judging", () => {
  async function calibrated(options) {
    const observer = await open(options);
    return certify(await Promise.all(sums(200).map(observer.observe)), { epsilon: 0.05, delta: 0.05 });
  }

  test("accepts agreement, and abstains with a fallback on a close vote or no answer", async () => {
    const judge = await open({ lean: false, certificate: await calibrated({ lean: false }) });
    const [clear] = sums(1, { from: 300 });
    const [close] = sums(1, { from: 309 });
    expect(await judge.judge(clear)).toMatchObject({ decision: "accept", answer: "907", basis: "agreement" });
    expect(await judge.judge(close)).toMatchObject({ decision: "abstain", answer: null, fallback: "935" });
    expect(await judge.judge({ ...clear, candidates: [] })).toMatchObject({ decision: "abstain", fallback: null });
  });

  test.each([[{ sampler: "other" }], [{ strict: true }], [{ stopEarly: true }], [{ lean: true }]])(
    "abstains when %j differs from the certificate's pipeline",
    async (change) => {
      const judge = await open({ lean: false, certificate: await calibrated({ lean: false }), ...change });
      const verdict = await judge.judge(sums(1, { from: 300 })[0]);
      expect(verdict).toMatchObject({ decision: "abstain", reason: expect.stringContaining("pipeline") });
    },
  );

  test("needs a certificate that adds up", async () => {
    await expect((await open({ lean: false })).judge(sums(1)[0])).rejects.toThrow(/certificate/);
    const edited = { ...(await calibrated({ lean: false })), errors: 50 };
    await expect(createJudge({ lean: false, certificate: edited })).rejects.toThrow(InputError);
  });
});
