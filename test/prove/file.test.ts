import { expect, test } from "vitest";
import { createProver } from "../../src/prove/index.js";
import { fence, scripted, sharedLean } from "./support.js";

const lean = sharedLean();
const DOUBLE = "def double : Nat → Nat\n  | 0 => 0\n  | n + 1 => double n + 2\n\n";
const OPEN = "/-- Twice. -/\ntheorem double_eq (n : Nat) : double n = 2 * n := sorry\n";
const INDUCTION = "by\n  induction n with\n  | zero => rfl\n  | succ k ih => rw [double, ih]; omega";
const SOLVED = `theorem double_eq (n : Nat) : double n = 2 * n := ${INDUCTION}`;
const HELPER = SOLVED.replace("double_eq", "helper");

async function fill(text, script, settings = {}) {
  const { model, requests } = await scripted(script);
  const prover = await createProver({ review: false, rounds: 2, ...settings }, { lean, model, tactics: false });
  return { ...(await prover.proveFile(text)), prompts: requests.map(({ prompt }) => prompt) };
}

test.each([
  ["the theorem", SOLVED],
  ["a bare proof", INDUCTION],
  ["a copy of the whole file", `${DOUBLE}${SOLVED}\n\ntheorem later : True := sorry`],
  ["the theorem respelled and renamed", SOLVED.replace("double_eq (n : Nat) : double n", "mine (n) : (double n)")],
])("puts only the proof from %s into the file", async (_, code) => {
  const { text, prompts } = await fill(DOUBLE + OPEN, [fence(code)]);
  expect(text).toBe(DOUBLE + OPEN.replace("sorry", INDUCTION));
  expect(prompts[0]).toContain(DOUBLE.trim());
});

test("puts helpers before the doc comment, and keeps CRLF", async () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const { text } = await fill(crlf(DOUBLE + OPEN), [fence(`${HELPER}\n${OPEN.replace("sorry", "helper n")}`)]);
  expect(text).toBe(crlf(`${DOUBLE}${HELPER}\n\n${OPEN.replace("sorry", "helper n")}`));
});

test("refuses a helper whose name the file declares later", async () => {
  const file = `${DOUBLE}${OPEN}\ntheorem helper : True := trivial\n`;
  const { text, prompts } = await fill(file, [fence(`${HELPER}\n${OPEN.replace("sorry", "helper n")}`)]);
  expect(text).toBe(file);
  expect(prompts[1]).toContain("breaks the file");
});

test("refuses a changed statement and a changed definition", async () => {
  const script = [
    fence("theorem double_eq (n : Nat) : double n = double n := rfl"),
    fence(`def double (n : Nat) := 2 * n\n${OPEN.replace("sorry", "rfl")}`),
  ];
  const { text, results } = await fill(DOUBLE + OPEN, script);
  expect([text, results[0].status]).toEqual([DOUBLE + OPEN, "unproved"]);
});

test("lets a proof use an earlier theorem only once that is filled", async () => {
  const file = `${DOUBLE}${OPEN}\nexample : double 50 = 2 * 50 := sorry\n`;
  const script =
    (first) =>
    ({ prompt }) =>
      fence(prompt.includes("example :") ? "by exact double_eq 50" : first);
  const unfilled = await fill(file, script("by simp"));
  expect(unfilled.results).toMatchObject([
    { status: "unproved" },
    { id: "example:8", status: "unproved", message: /sorry/ },
  ]);
  const filled = await fill(file, script(INDUCTION));
  expect(filled.text).toBe(file.replace("sorry", INDUCTION).replace("sorry", "by exact double_eq 50"));
});

test("fills an indented theorem in a namespace, after one that stays open", async () => {
  const file =
    "namespace A\n  theorem no : 1 = 2 := sorry\n  theorem yes (a : Nat) : a ≤ a + 1 := by\n    sorry\nend A\n";
  const { text, results } = await fill(file, [fence("by\n  skip\n  omega")], { rounds: 1 });
  expect(results.map(({ id, status }) => [id, status])).toEqual([
    ["A.no", "unproved"],
    ["A.yes", "proved"],
  ]);
  expect(text).toBe(file.replace("    sorry", "    skip\n    omega"));
});

test("refuses a file that has errors of its own", async () => {
  await expect(fill("theorem t : nothing := sorry\n#check (", [""])).rejects.toThrow(/errors of its own:\nline/);
});

test("searches the file's own declarations", async () => {
  const search = { toolCalls: [{ name: "search_declarations", arguments: { query: "double helper" } }] };
  const { results, prompts } = await fill(`${DOUBLE}${HELPER}\n${OPEN}`, [search, fence("by exact helper n")]);
  expect(prompts[1]).toMatch(/Your searches:[\s\S]*helper : .*double n = 2 \* n/);
  expect(results[0].status).toBe("proved");
});
