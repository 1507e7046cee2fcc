import { expect, test } from "vitest";
import { Scoreboard } from "../../src/cli/scoreboard.js";

const problem = (id, candidates, reference, more = {}) => ({
  kind: "problem",
  where: "",
  value: { id, problem: "", candidates, reference },
  ...more,
});

test("counts by weight, votes by value, and lists where the harness differs", () => {
  const board = new Scoreboard();
  const first = problem("a\u001b[2J", ["3", "1/2", "0.5"], "1/2", {
    harnessScores: [true, true, false],
    harnessVote: true,
  });
  expect(board.add(first)).toEqual(["incorrect", "correct", "correct"]);
  board.add(problem("b", ["1", { text: "2", weight: 4 }], "1"));
  expect(board.add(problem("c", ["1"]))).toBeUndefined();
  expect(board.summary()).toBe(
    [
      "3 problems (1 with no reference), 9 samples",
      "accuracy    37.5%  3 of 8 samples",
      "maj@3-5     50.0%  1 of 2 problems",
      "undecided    0.0%  0 of 8 samples",
      "The harness's own scores disagree with ours on 2 of 4: 1 correct only for us, 1 only for the harness.",
      "  id a [2J, sample 1: incorrect for us, correct for the harness",
      "  id a [2J, sample 3: correct for us, incorrect for the harness",
      "",
    ].join("\n"),
  );
});

test("an observation's own labels win, and samples with no answer count against it", () => {
  const board = new Scoreboard();
  const classes = [
    { answer: "7", weight: 2, status: "proved", correct: true },
    { answer: "8", weight: 1, status: "refuted" },
  ];
  const row = { kind: "observation", where: "", value: { id: 1, classes, samples: 4, reference: "9" } };
  board.add(row);
  board.addDecision(row, "7");
  board.addDecision(row, null);
  expect(board.summary()).toMatch(
    /accuracy +50.0% {2}2 of 4 samples\nmaj@4 +100.0%.*\n.*\nno answer +25.0%.*\naccepted +50.0%.*\n +of them right +100.0%/,
  );
});

test("says how many samples give no answer", () => {
  const board = new Scoreboard();
  board.add(problem("a", ["2", { text: "", weight: 2 }, "I cannot tell."], "2"));
  expect(board.summary()).toContain("no answer   75.0%  3 of 4 samples");
});

test("with no labels it claims no accuracy", () => {
  const board = new Scoreboard();
  for (const row of [problem(1, ["2"]), { kind: "observation", where: "", value: { id: 2, classes: [] } }]) {
    board.add(row);
    board.addDecision(row, row.value.candidates?.[0] ?? null);
  }
  expect(board.summary()).toBe("2 problems, 1 sample\naccepted   50.0%  1 of 2 problems\n");
});
