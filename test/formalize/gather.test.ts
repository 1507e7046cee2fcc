import { describe, expect, it } from "vitest";
import { ServiceError } from "../../src/errors.js";
import { REASONS } from "../../src/formalize/faithfulness.js";
import { builtinFormalizer, evidenceGatherer, gatherEvidence } from "../../src/formalize/index.js";
import type { CheckResult, LeanPool } from "../../src/lean/index.js";
import { outcomes, useLean } from "./support.js";

const lean = useLean();
const r = String.raw;
const gather = (statements: string | string[], answers: string[], problem = "") =>
  gatherEvidence({ problem, answers, statements: [statements].flat(), lean: lean() });
const statuses = async (...args: Parameters<typeof gather>) => outcomes(await gather(...args));

describe("rendering", () => {
  it.each([
    ["ℚ => answer = 3/20", "0.15", r`\frac{3}{2}`],
    ["ℚ => answer = 2 * 7", r`14 \text{ cm}`, "x = -14"],
    ["ℚ => answer = 11 / 4", r`2\frac{3}{4}`, r`\frac{6}{4}`],
    ["ℤ => answer = 3 - 5", "-2", "2"],
    ["ℚ × ℚ => answer = (1 + 2, 1 / 2)", r`\begin{pmatrix} 3 \\ 0.5 \end{pmatrix}`, "(1/2, 3)"],
    ["List ℕ => answer = divisors 6", "6, 3, 1, 2", "6"],
    ["ℚ => answer = (ofDigits 10 (digits 8 (6 * 7)) : ℕ)", "52_8", "42"],
    ["ℚ => answer = (ofDigits 8 [2, 5] : ℕ)", "42", "42_8"],
    ["ℚ => 0 < answer ∧ answer ^ 2 = 2 ^ 2 + 4 ^ 2", r`2\sqrt{5}`, r`-\sqrt{20}`],
    ["ℚ => 0 < answer ∧ answer ^ 2 = 1 / 3", r`\frac{1}{\sqrt3}`, "1/3"],
  ])("%s proves %s and refutes %s", async (predicate, right, wrong) => {
    expect(await statuses(`fun answer : ${predicate}`, [wrong, right])).toEqual(["refuted", "proved"]);
  });

  it("renders an expression in the problem's variable, and in no other", async () => {
    const predicate = "fun answer : ℚ → ℚ => ∀ k : ℚ, answer k = (k + 1) * (k - 1)";
    expect(await statuses(predicate, ["k^2 - 1", "t^2 - 1"])).toEqual(["proved", "unformalized"]);
  });

  it("reads a percentage as the question asks", async () => {
    const predicate = "fun answer : ℚ => answer = 1 / 4";
    expect(await statuses(predicate, [r`25\%`], "What is the probability?")).toEqual(["proved"]);
    expect(await statuses(predicate, [r`25\%`], "What percent is left?")).toEqual(["refuted"]);
  });

  it.each([
    ["ℕ => answer = 4 % 2", "-3"],
    ["ℕ => answer = 4 % 2", "1/2"],
    ["ℤ => answer = 4 % 2", "0.5"],
    ["ℚ => answer = 1 + 1", "2) ∨ True ∨ (2"],
    ["ℚ => answer = 1 + 1", r`\pi`],
    ["ℚ => answer * answer ^ 2 = 8", r`\sqrt{8}`],
    ["ℚ => 0 < answer - 1 ∧ answer ^ 2 = 8", r`\sqrt{8}`],
    ["ℚ × ℚ => answer = (1 + 1, 3)", "(2, 3, 4)"],
    ["List ℚ => ∀ x : ℚ, x ∈ answer ↔ x ^ 2 = 1", "(-1, 1)"],
    ["ℚ => answer = (ofDigits 10 (digits 8 (6 * 7)) : ℕ)", "52_9"],
    ["Bool => answer = isPrime 7", "1"],
  ])("%s has no term for %s", async (predicate, answer) => {
    expect(await gather(`fun answer : ${predicate}`, [answer])).toEqual([{ status: "unformalized" }]);
  });

  it.each([
    "fun (answer : Rat) ↦ answer = 2 * 7",
    "(λ n => n = 2 * 7) -- the product",
    "fun answer : ℚ =>\n  let week : ℚ := 7 /- days ( -/\n  answer = 2 * week",
  ])("reads the spelling %j", async (predicate) => {
    expect(await statuses(predicate, ["14", "15"])).toEqual(["proved", "refuted"]);
  });

  it("keeps a statement and a proof that check again", async () => {
    const [{ statement = "", proof } = {}] = await gather("fun answer : ℚ => 3 * answer = 2", ["2/3"]);
    expect(proof).toBeDefined();
    expect((await lean().check({ statement, proof })).status).toBe("proved");
  });
});

describe("faithfulness", () => {
  it.each([
    ["ℚ => 2 + 2 = 4", "5", REASONS.silent],
    ["ℚ => answer = 42", "42", REASONS.restates],
    ["ℚ => answer = 42", "41", REASONS.restates],
    ["ℚ => (-4.5 : ℚ) = answer", "-4.5", REASONS.restates],
    ["ℚ => let x : ℚ := 42; answer = x", "42", REASONS.restates],
    ["ℚ => answer = 42 ∧ 2 + 2 = 4", "42", REASONS.restates],
    ["ℚ => ∀ x y : ℚ, y = x + 1 → x = 42 → answer = x", "42", REASONS.restates],
    ["ℚ => 42 ≤ answer ∧ answer ≤ 42", "42", REASONS.restates],
    ["ℚ × ℚ => answer = (3, -4)", "(3, -4)", REASONS.restates],
    ["ℚ => answer = answer + 0", "5", REASONS.weak],
    [r`ℚ => answer = 2 + 3 \/ True`, "5", REASONS.weak],
    ["ℚ => answer = 2 + 3 |> Or True", "5", REASONS.weak],
    ["ℕ => let n := 707; answer ∈ (divisors n).filter isPrime", "7", REASONS.weak],
    ["ℚ => answer > 2 * 2", "5", REASONS.weak],
    ["ℚ => answer ^ 2 = 25", "5", REASONS.weak],
    ["ℚ => answer ^ 2 = 5", r`\sqrt5`, REASONS.weak],
    ["ℚ => answer = 2 + 3 ∨ answer = 77", "5", REASONS.weak],
    ["ℚ => answer = 2 + 3 ∨ answer = 7 * 11", "5", REASONS.weak],
    ["ℚ => answer ^ 2 - 22 * answer + 85 = 0", "5", REASONS.weak],
    ["ℚ => 0 < answer ∧ 3 * answer < 2", "1/2", REASONS.weak],
    ["ℕ => answer % 7 = 5", "12", REASONS.weak],
    ["ℕ => isPrime answer = true ∧ answer > 20", "23", REASONS.weak],
    ["ℚ => ∀ x : ℚ, x + 1 = 3 → 2 * x = 5 → answer = 9 * x", "18", REASONS.weak],
    ["ℚ × ℚ => answer.1 = 1 + 1", "(2, 3)", REASONS.weak],
    ["ℚ × ℚ => answer.1 + answer.2 = 5", "(2, 3)", REASONS.weak],
    ["List ℚ => answer.all (fun x => x ^ 2 == 4) = true", "2", REASONS.weak],
    ["ℚ → ℚ => answer 0 = 1 ∧ answer 1 = 1 + 2 ∧ ∀ x : ℚ, x = x", "2x + 1", REASONS.weak],
    ["ℚ => answer + 1 = 3 ∧ 2 * answer = 5", "2", REASONS.unsatisfiable],
    ["ℕ => answer = 7 / 2", "3", REASONS.truncates],
    ["ℕ => answer = 3 - 5", "0", REASONS.truncates],
    ["ℤ => answer = 7 / 2 * 2", "7", REASONS.truncates],
    ["ℚ => answer = 1 / (2 - 2)", "0", REASONS.dividesByZero],
    ["ℚ => answer / (answer - 2) = 2 / (answer - 2)", "2", REASONS.dividesByZero],
  ])("%s says nothing about %s", async (predicate, answer, setAside) => {
    expect(await gather(`fun answer : ${predicate}`, [answer])).toEqual([
      { status: "typechecked", statement: expect.any(String), setAside },
    ]);
  });

  it.each([
    ["ℕ => answer = 8 / 2 - 1", "3"],
    ["ℕ => answer ∈ (divisors 49).filter isPrime", "7"],
    ["ℕ => answer = 100 / 7 % 10", "4"],
    ["ℤ => 3 < answer ∧ answer < 5", "4"],
    ["ℚ => 6 / (answer - 1) = 2", "4"],
    ["ℚ => ∀ side : ℚ, 3 * side = 21 → answer = 6 * side", "42"],
  ])("%s does prove %s", async (predicate, answer) => {
    expect(await statuses(`fun answer : ${predicate}`, [answer])).toEqual(["proved"]);
  });

  it("drops the refutations of a predicate that proves two classes", async () => {
    const predicate = "fun answer : ℚ => (answer - 2 * 50) * (answer - 3 * 111) = 0";
    expect(await statuses(predicate, ["100", "333", "7"])).toEqual(Array(3).fill(REASONS.weak));
  });

  it.each([
    "fun answer : ℚ => True) 0 ∨ (fun answer : ℚ => answer = 1 + 1",
    "fun answer : ℚ => answer = 1 + 1 /- ",
    `fun answer : ℚ => '(' = '(') 0 ∨ (fun answer : ℚ => ')' = ')'`,
    `fun answer : ℚ => "(" = "(") 0 ∨ (fun answer : ℚ => ")" = ")"`,
    "fun answer : ℚ => answer = undefinedName",
    "2 + 2 = 4",
    "",
    `fun answer : ℚ => answer = ${"1 / (".repeat(101)}1${")".repeat(101)}`,
  ])("%j is ill typed", async (predicate) => {
    expect(await statuses(predicate, ["5"])).toEqual(["illtyped"]);
  });

  it("counts no statement on a class that they disagree about", async () => {
    const statements = ["fun answer : ℚ => answer = 2 * 7", "fun answer : ℚ => answer = 2 + 7"];
    expect(await statuses(statements, ["14", "9", "5"])).toEqual([REASONS.disputed, REASONS.disputed, "refuted"]);
  });

  it("lets no unfaithful statement dispute a faithful one", async () => {
    const statements = ["fun answer : ℚ => answer = 9", "fun answer =>", "fun answer : ℚ => answer = 2 * 7"];
    expect(await statuses(statements, ["14", "9"])).toEqual(["proved", "refuted"]);
  });
});

/** Real Lean with its tactics off, so that only offered proofs settle anything. */
function withoutTactics(change: Partial<CheckResult> = {}): LeanPool {
  return {
    ...lean(),
    checkAnswers: async (_, terms) => ({
      literal: false,
      answerType: "Nat",
      results: terms.map(() => ({ status: "typechecked", ...change })),
    }),
  };
}

describe("a prover", () => {
  const proving =
    (proof: string, asked: string[] = []) =>
    (statement: string) => {
      asked.push(statement);
      return lean().check({ statement, proof });
    };
  const run = async (
    predicate: string,
    answers: string[],
    prover: ReturnType<typeof proving>,
    pool = withoutTactics(),
  ) => gatherEvidence({ problem: "", answers, statements: [`fun answer : ℕ => ${predicate}`], lean: pool, prover });

  it("is asked about open classes, heaviest first, until one is proved", async () => {
    const asked: string[] = [];
    const evidence = await run(
      "∀ n : ℕ, n + 1 = 4 → answer = n",
      ["2", "3", "4"],
      proving("by intro n h; omega", asked),
    );
    expect(outcomes(evidence)).toEqual(["typechecked", "proved", "typechecked"]);
    expect(evidence[1]?.proof).toContain("omega");
    expect(asked).toHaveLength(2);
  });

  it.each(["by intro n h k; omega", "by intro n h k; show 3 = n; omega"])(
    "counts for nothing when %s also proves a perturbed answer",
    async (proof) => {
      const evidence = await run("∀ n : ℕ, n + 1 = 4 → n + 2 = 4 → answer = n", ["3"], proving(proof));
      expect(outcomes(evidence)).toEqual([REASONS.weak]);
    },
  );

  it("is not asked about a restatement", async () => {
    const asked: string[] = [];
    await run("answer = 3", ["3"], proving("rfl", asked));
    expect(asked).toEqual([]);
  });

  it("counts for nothing when a deadline stops the check of another answer", async () => {
    const stopped = withoutTactics({ status: "timeout", stoppedBy: "deadline" });
    expect(await run("answer + 1 = 4", ["3"], proving("by decide"), stopped)).toMatchObject([
      { status: "typechecked", setAside: REASONS.unfinished, stoppedBy: "deadline" },
    ]);
  });
});

describe("gathering", () => {
  const dead = new Proxy({} as LeanPool, { get: () => () => Promise.reject(new ServiceError("The worker died.")) });
  const product = "fun answer : ℚ => answer = 2 * 7";

  it("formalizes the four heaviest classes", async () => {
    expect(await statuses(product, ["1", "2", "3", "4", "14"])).toEqual([...Array(4).fill("refuted"), "unformalized"]);
  });

  it("leaves Lean alone when there is nothing to state", async () => {
    const request = { problem: "Name a nice number.", answers: ["7"], formalizer: builtinFormalizer, lean: dead };
    expect(await gatherEvidence(request)).toEqual([{ status: "unformalized" }]);
  });

  it("passes on a dead worker's error", async () => {
    await expect(gatherEvidence({ problem: "", answers: ["7"], statements: [product], lean: dead })).rejects.toThrow(
      ServiceError,
    );
  });

  it("prefers supplied statements to the formalizer", async () => {
    const request = { problem: "What is $2 + 7$?", answers: ["14"], formalizer: builtinFormalizer, lean: lean() };
    expect(outcomes(await gatherEvidence({ ...request, statements: [product] }))).toEqual(["proved"]);
  });

  it("asks nothing twice as the classes grow, and shows a blind formalizer no answer", async () => {
    const seen: unknown[] = [];
    const terms: string[] = [];
    const gatherer = evidenceGatherer({
      problem: "Two weeks, in days?",
      formalizer: {
        identity: {},
        formalize: async ({ answer }) => (seen.push(answer) ? [{ predicate: product }] : []),
      },
      lean: {
        ...lean(),
        checkAnswers: (text, more) => (terms.push(...more) ? lean().checkAnswers(text, more) : Promise.reject()),
      },
    });
    const [first] = await gatherer(["14"]);
    expect(await gatherer(["9", "14"])).toEqual([expect.objectContaining({ status: "refuted" }), first]);
    expect(seen).toEqual([undefined]);
    expect(terms).toEqual(["(14 : ℚ)", "(9 : ℚ)"]);
  });
});
