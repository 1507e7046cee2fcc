import { describe, expect, it, onTestFinished } from "vitest";
import { ServiceError } from "../../src/errors.js";
import { readDraft } from "../../src/formalize/blind.js";
import { REASONS } from "../../src/formalize/faithfulness.js";
import { blindFormalizer, type Formalizer, gatherEvidence, perClassFormalizer } from "../../src/formalize/index.js";
import { abstractAnswer, readTheorem } from "../../src/formalize/theorem.js";
import { createModelClient, type ModelClient } from "../../src/models/index.js";
import { type Script, startModelServer } from "../support/model-server.js";
import { outcomes, useLean } from "./support.js";

const lean = useLean();
const fenced = (code: string) => `\`\`\`lean4\n${code}\n\`\`\``;
const PROBLEM = "Three equal sides add up to 21. How long is one?";

async function run(make: (model: ModelClient) => Formalizer, script: Script, answers: string[]) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const formalizer = make(createModelClient({ model: "scripted", baseUrl: server.url }));
  const evidence = await gatherEvidence({ problem: PROBLEM, answers, formalizer, lean: lean() });
  return { evidence, statuses: outcomes(evidence), prompts: server.requests.map(({ prompt }) => prompt) };
}

describe("the blind formalizer", () => {
  const good = fenced("fun answer : ℚ => 3 * answer = 21");

  it("asks once, and shows no candidate", async () => {
    const { statuses, prompts } = await run(blindFormalizer, [good], ["9871", "7"]);
    expect(statuses).toEqual(["refuted", "proved"]);
    expect(prompts).toEqual([expect.stringContaining(PROBLEM)]);
    expect(prompts[0]).not.toContain("9871");
  });

  it("repairs with Lean's message", async () => {
    const { statuses, prompts } = await run(
      blindFormalizer,
      [fenced("fun answer : ℚ => 3 * side = answer"), good],
      ["7"],
    );
    expect(statuses).toEqual(["proved"]);
    expect(prompts[1]).toMatch(/unknown identifier\W+side/i);
  });

  it.each([
    ["an ill-typed statement", fenced("fun answer : ℚ => answer = side"), "illtyped", 2],
    ["prose", "It is seven.", "unformalized", 2],
    ["a reply cut short", { text: good, finish: "length" }, "unformalized", 2],
    ["a refusal", "NONE", "unformalized", 1],
  ])("repairs at most once after %s", async (_, reply, status, requests) => {
    const { statuses, prompts } = await run(blindFormalizer, [reply], ["7"]);
    expect(statuses).toEqual([status]);
    expect(prompts).toHaveLength(requests);
  });

  it("uses an offered proof only if it checks", async () => {
    const predicate = "fun answer : ℕ => ∀ f : ℕ → ℕ, f 0 = 7 → (∀ n, f (n + 1) = f n) → answer = f (10 ^ 9)";
    const proof =
      "by\n  intro f zero step\n  generalize 10 ^ 9 = m\n  induction m with\n  | zero => omega\n  | succ m ih => rw [step]; exact ih";
    const offered = await run(blindFormalizer, [`${fenced(predicate)}\n${fenced(proof)}`], ["8", "7"]);
    expect(offered.evidence[1]).toMatchObject({ status: "proved", proof: expect.stringContaining("induction") });
    expect(offered.statuses[0]).not.toBe("proved");
    const unfinished = await run(blindFormalizer, [`${fenced(predicate)}\n${fenced("by sorry")}`], ["7"]);
    expect(unfinished.statuses).not.toContain("proved");
  });

  it("passes on a server's refusal", async () => {
    await expect(run(blindFormalizer, [{ status: 401, body: "{}" }], ["7"])).rejects.toThrow(ServiceError);
  });

  it.each([
    "fun answer : ℚ => answer = 2 * 7",
    "The predicate is `fun answer : ℚ => answer = 2 * 7`.",
    `${fenced("fun answer : ℚ => False")} Or better:\n\`\`\`lean\ndef p := fun answer : ℚ => answer = 2 * 7\n#check p`,
  ])("finds the predicate in %j", (reply) => {
    expect(readDraft(reply)).toEqual({ predicate: "fun answer : ℚ => answer = 2 * 7" });
  });
});

describe("the per-class formalizer", () => {
  const once = (model: ModelClient) => perClassFormalizer(model, { statements: 1 });
  const writing =
    (theorem: string): Script =>
    ({ prompt }) => {
      const answer = /Show that it is (\S+)\./.exec(prompt)?.[1] ?? "";
      return fenced(`import Mathlib\n\ntheorem t ${theorem.replaceAll("ANSWER", answer)} := by sorry`);
    };

  it("draws four statements for each class, and reads ℝ as ℚ in core Lean", async () => {
    const { statuses, prompts } = await run(perClassFormalizer, writing("(s : ℝ) (h : 3 * s = 21) : s = ANSWER"), [
      "8",
      "7",
    ]);
    expect(statuses).toEqual([expect.stringMatching(/refuted|typechecked/), "proved"]);
    expect(prompts).toHaveLength(8);
  });

  it.each([
    [": 3 * 7 = 21", REASONS.silent],
    [": ANSWER = ANSWER", REASONS.restates],
    ["(s : ℕ) (h : s = ANSWER) : s = ANSWER", REASONS.restates],
    ["(s : ℕ) (h : 3 * s = 21) (k : s + 1 = ANSWER + 1) : s = ANSWER", REASONS.weak],
    [": 25 / 3 = ANSWER", "refuted"],
    [": Nat.factorial 4 / 3 + 1 / 2 = ANSWER", REASONS.truncates],
  ])("takes no proof of 8 from `%s`", async (theorem, outcome) => {
    expect((await run(once, writing(theorem), ["8"])).statuses).toEqual([outcome]);
  });

  it.each([
    ["a bare header", "import Mathlib\n\ntheorem a (x : ℕ) : x + 0 = x := by sorry"],
    [
      "a sketch before the theorem",
      `${fenced("theorem b : False := sorry")}\n${fenced("/-- Say := so. -/\ntheorem a (x : ℕ) : x + 0 = x := by\n  have : 1 = 1 := rfl\n  simp")}`,
    ],
    ["an open fence", "Here:\n```lean4\nlemma a (x : ℕ) : x + 0 = x := rfl"],
  ])("reads a reply with %s", (_, reply) => {
    expect(readTheorem(reply)).toBe("∀ (x : ℕ), x + 0 = x");
  });

  it.each([
    ["let y := 2; y * 3 = 6", "6", "fun answer : ℕ => let y := 2; y * 3 = answer"],
    ["∀ x : ℚ, 4 * x = 1 ↔ x = (1 / 4 : ℚ)", "0.25", "fun answer : ℚ => ∀ x : ℚ, 4 * x = 1 ↔ x = answer"],
    ["3 ^ 50 ≡ 2 [MOD 7]", "2", "fun answer : ℕ => (3 ^ 50 : ℕ) % 7 = answer"],
    ["IsLeast {n : ℕ | 4 < n} 5", "5", "fun answer : ℕ => IsLeast {n : ℕ | 4 < n} answer"],
    ["∀ a b : ℤ, a = -b → (a, b) = (1, -1)", "(1, -1)", "fun answer : ℤ × ℤ => ∀ a b : ℤ, a = -b → (a, b) = answer"],
    ["∀ d : ℝ, d ^ 2 = 8 → d = 2 * Real.sqrt 2", "\\sqrt{8}", "fun answer : ℝ => ∀ d : ℝ, d ^ 2 = 8 → d = answer"],
  ])("takes the answer out of %s", (proposition, answer, predicate) => {
    expect(abstractAnswer(proposition, answer)).toBe(predicate);
  });
});
