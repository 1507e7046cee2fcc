import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { proofReward } from "../../src/prove/index.js";
import { readProposal } from "../../src/prove/reply.js";
import { mask } from "../../src/prove/source.js";
import { rowTarget } from "../../src/prove/target.js";
import { verify } from "../../src/prove/verify.js";
import { fence, sharedLean } from "./support.js";

const lean = sharedLean();
const STATEMENT = "∀ a b : ℕ, a < b → a + 1 ≤ b + 2";
const WHOLE = `theorem goal : ${STATEMENT} := by\n  intro a b h\n  omega`;
const BOUND = "theorem other (a b : Nat) (h : a < b) :\n    a + 1 ≤ b + 2 := by\n  omega";
const HELPER = "lemma step (a b : ℕ) (h : a < b) : a + 1 ≤ b + 2 := by\n  omega";
const HEADER =
  "import Mathlib\nimport Aesop\n\nset_option maxHeartbeats 0\n\nopen BigOperators Real Nat Topology Rat\n\n";

async function check(reply, statement = STATEMENT) {
  const target = rowTarget(statement, lean);
  const proposal = readProposal(reply, target);
  return proposal ? verify(proposal, target) : { errors: "no code", goals: [] };
}

describe("a proof is found, and stands alone, in", () => {
  test.each([
    ["a whole theorem", `Here it is.\n${fence(WHOLE)}\nDone.`],
    ["another name with binders", fence(BOUND)],
    ["a name that Lean has already", fence(BOUND.replace("other", "Nat.add_comm"))],
    ["implicit binders", fence("theorem t {a b : ℕ} (h : a < b) : a + 1 ≤ b + 2 := by omega")],
    ["an example", fence("example (a b : ℕ) (h : a < b) : a + 1 ≤ b + 2 := by omega")],
    ["a header and a doc comment", fence(`${HEADER}/-- theorem x : True := sorry -/\n${BOUND}`)],
    ["an open that the proof needs", fence(`${HEADER}${BOUND.replace("omega", "exact le_add_right_of_le h")}`)],
    ["an open that a helper needs", fence(`open Nat\ntheorem s (a : ℕ) : succ a = a + 1 := rfl\n${BOUND}`)],
    ["an open for one theorem", fence(`open Nat in ${BOUND.replace("omega", "exact le_add_right_of_le h")}`)],
    ["a namespace and trailing commands", fence(`namespace A\n${BOUND}\nend A\n#print axioms A.other`)],
    ["a helper", fence(`${HELPER}\n\ntheorem main : ${STATEMENT} :=\n  fun a b h => step a b h`)],
    ["a helper with an attribute", fence(`@[simp] private ${HELPER}\n${BOUND.replace("omega", "exact step a b h")}`)],
    ["a helper in an earlier block", `${fence(HELPER)}\nSo:\n${fence(`theorem goal : ${STATEMENT} := step`)}`],
    [
      "a chain of helpers",
      fence(`${HELPER}\nlemma Nat.again : ${STATEMENT} := step\n${BOUND.replace("omega", "exact a.again b h")}`),
    ],
    ["a sketch and then the proof", `${fence(BOUND.replace("omega", "sorry"))}\n### Proof\n${fence(BOUND)}`],
    ["the proof and then a sketch", `${fence(BOUND)}\nFrom:\n${fence(WHOLE.replace("omega", "sorry"))}`],
    ["an unclosed sketch and then the proof", `\`\`\`lean4\n${BOUND.replace("omega", "sorry")}\n${fence(BOUND)}`],
    ["the proof and then a fragment", `${fence(BOUND)}\nThe key step:\n${fence("omega")}\n\`\`\`text\nby\n\`\`\``],
    ["a comment that says sorry", fence(WHOLE.replace("omega", "omega -- no sorry /- here"))],
    ["an open fence", `\`\`\`lean4\n${BOUND}\n`],
    ["an indented fence with CRLF", `1. Proof:\n${fence(BOUND)}`.replaceAll("\n", "\r\n   ")],
    ["a fence with no language", `\`\`\`\n${WHOLE}\n\`\`\``],
    ["a fence on one line", "```lean4 by intros; omega```"],
    ["a bare proof", fence("by\n  intro a b h\n  omega")],
    ["a bare proof under a header", fence(`${HEADER}by\n  intro a b h\n  omega`)],
    ["bare tactics", fence("intro a b h\nomega")],
    ["a bare term", fence(":= fun _ _ h => Nat.le_add_right_of_le h")],
    ["no fence", `The proof:\n${WHOLE}`],
    ["no fence and no theorem", "by intros; omega"],
  ])("%s", async (_, reply) => {
    const { accepted, errors } = await check(reply);
    expect(errors).toBe("");
    expect(accepted.lemmas).toBeUndefined();
    expect((await lean.check({ statement: STATEMENT, proof: accepted.proof })).status).toBe("proved");
  });
});

test.each([
  [
    "recursion by equations",
    "∀ n : ℕ, 0 + n = n",
    "theorem z : ∀ n : ℕ, 0 + n = n\n  | 0 => rfl\n  | n + 1 => congrArg (· + 1) (z n)",
  ],
  ["a let in the statement", "let x := 2; x + x = 4", "theorem t : let x := 2; x + x = 4 := by decide"],
  ["a comment in the statement", "1 + 1 = 2 -- easy", "theorem t : 1 + 1 = 2 := rfl"],
  ["a row that is a whole theorem", `import Mathlib\nopen Nat\n${BOUND.replace("omega", "")}`, BOUND],
])("reads %s", async (_, statement, code) => {
  const { accepted, errors } = await check(fence(code), statement);
  expect(errors).toBe("");
  expect((await rowTarget(statement, lean).check(accepted)).status).toBe("proved");
});

describe("refuses", () => {
  test.each([
    ["sorry", WHOLE.replace("omega", "sorry"), /sorry/],
    ["admit", BOUND.replace("omega", "admit"), /sorry/],
    ["a helper with sorry", `${HELPER.replace("omega", "sorry")}\ntheorem goal : ${STATEMENT} := step`, /sorry/],
    [
      "a helper with sorry under an open",
      `open Nat\n${HELPER.replace("omega", "sorry")}\ntheorem goal : ${STATEMENT} := step`,
      /sorry/,
    ],
    ["an axiom", `axiom cheat : False\ntheorem goal : ${STATEMENT} := cheat.elim`, /only `theorem`/],
    ["a trivial statement", "theorem goal : True := trivial", /not the one asked for/],
    ["another statement, though its tactics would do", WHOLE.replace("b + 2", "b + 3"), /not the one asked for/],
    ["an added hypothesis", BOUND.replace("(h :", "(no : False) (h :"), /not the one asked for/],
    ["a proof by itself", `theorem goal : ${STATEMENT} := goal`, /goal/],
    ["native_decide", WHOLE.replace("omega", "native_decide"), /not allowed/],
  ])("%s", async (_, code, reason) => {
    const { accepted, errors } = await check(fence(code));
    expect(accepted).toBeUndefined();
    expect(errors).toMatch(reason);
  });
});

test("the reward is 1 for the form asked for, 0.8 for another, and 0 with no proof", async () => {
  const reward = async (completion) => (await proofReward({ statement: STATEMENT, completion }, lean)).reward;
  const completions = [
    fence(BOUND),
    [{ content: fence(WHOLE) }],
    "by intros; omega",
    `\`\`\`lean4\n${WHOLE}`,
    fence("by sorry"),
    "",
  ];
  expect(await Promise.all(completions.map(reward))).toEqual([1, 1, 0.8, 0.8, 0, 0]);
});

test("any text can be read, and masking keeps every offset", () => {
  const pieces = [
    "```",
    "lean4",
    "\n",
    " ",
    "theorem ",
    "open ",
    "t",
    ":",
    ":=",
    "(",
    ")",
    "/-",
    "-/",
    "--",
    '"',
    "\\",
    "by",
    "𝕜",
    "| a =>",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((parts) => parts.join(""));
  const target = rowTarget(STATEMENT, lean);
  fc.assert(
    fc.property(texts, (text) => {
      expect(mask(text)).toHaveLength(text.length);
      expect(text).toContain(readProposal(text, target)?.code.split("\n")[0] ?? "");
    }),
    { seed: 7, numRuns: 2000 },
  );
});

test("helpers that the proof does not use are left out, and cost the reward for form", async () => {
  const completion = fence(`theorem known : 1 = 2 := rfl\ntheorem known : 1 = 1 := rfl\n${WHOLE}`);
  expect((await check(completion)).accepted).toEqual({ proof: "by\n  intro a b h\n  omega" });
  expect(await proofReward({ statement: STATEMENT, completion }, lean)).toEqual({ reward: 0.8, verified: true });
});
