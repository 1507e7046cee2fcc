import { describe, expect, it } from "vitest";
import {
  asSurd,
  bareValue,
  exactValue,
  numeralValue,
  parseAnswer,
  parseMath,
  variablesOf,
} from "../../src/answers/index.js";

const ratio = (numerator, denominator = 1) => ({ numerator: BigInt(numerator), denominator: BigInt(denominator) });

describe("parseMath", () => {
  it("keeps what was written", () => {
    expect(parseMath("2 m - 1 = f(3)")).toEqual({
      kind: "relation",
      operators: ["="],
      operands: [
        {
          kind: "binary",
          operator: "-",
          left: {
            kind: "binary",
            operator: "*",
            left: { kind: "number", value: ratio(2) },
            right: { kind: "symbol", name: "m" },
          },
          right: { kind: "number", value: ratio(1) },
        },
        { kind: "apply", name: "f", args: [{ kind: "number", value: ratio(3) }] },
      ],
    });
  });

  it.each([
    ["-2^2", -4, 1],
    ["2^{3^2}", 512, 1],
    ["8 - 3 - 2", 3, 1],
    ["0.5(6)", 3, 1],
    ["12 \\div 3 \\times 2", 8, 1],
    ["137\\frac{1}{2}", 275, 2],
    ["2\\frac{3}{2}", 3, 1],
    ["\\left| -3 \\right| + |1 - |4||", 6, 1],
    ["\\lceil -7/2 \\rceil \\cdot \\lfloor -7/2 \\rfloor", 12, 1],
    ["\\gcd(12, 18) + \\operatorname{lcm}(4, 6)", 18, 1],
    ["(-8)^{2/3}", 4, 1],
    ["-7 \\bmod 3", 2, 1],
    ["1A_{16}", 26, 1],
  ])("reads %s with the usual precedence", (text, numerator, denominator) => {
    expect(exactValue(parseMath(text))).toEqual(ratio(numerator, denominator));
  });

  it.each([
    "1/2x",
    "6 \\div 2(1+2)",
    "x^23",
    "\\sqrt23",
    "3.14...",
    "3 apples",
    "1 + 2 + \\cdots + 9",
    "\\int x",
    "(1 + 2",
    "1 2",
    "\\mathbf{a} \\times \\mathbf{b}",
    "",
  ])("refuses %s rather than guess or skip", (text) => {
    expect(parseMath(text)).toBeNull();
  });

  it("lists free variables, without an index of summation", () => {
    expect(variablesOf(parseMath("\\sum_{k=1}^{n} k x_1 + e^{i\\theta}"))).toEqual(["n", "x_1", "theta"]);
  });
});

describe("parseAnswer", () => {
  it.each([
    ["0.25", "rational"],
    ["21_3", "numeral"],
    ["\\sqrt2", "expression"],
    ["3 \\text{ cm}", "quantity"],
    ["x = 3", "named"],
    ["(1, 2)", "tuple"],
    ["\\pm 3", "list"],
    ["[1, 2)", "intervals"],
    ["x + y = 3", "relation"],
    ["\\begin{pmatrix} 1 & 2 \\\\ 3 & 4 \\end{pmatrix}", "matrix"],
    ["2 : 3", "ratio"],
    ["2k \\text{ for any integer } k", "qualified"],
    ["(A) 3", "choice"],
    ["4 pm", "time"],
    ["\\text{north}", "words"],
  ])("reads %s as %s", (text, kind) => {
    expect(parseAnswer(text).kind).toBe(kind);
  });

  it("gives the value under a name and a unit", () => {
    expect(bareValue(parseAnswer("x = -\\$1.50"))).toMatchObject({ kind: "rational", value: ratio(-3, 2) });
  });
});

it("asSurd reads a multiple of a square root, and no sum", () => {
  expect(asSurd(parseMath("-\\frac{3\\sqrt{10}}{2\\sqrt2}"))).toEqual({
    coefficient: ratio(-3, 2),
    radicand: ratio(5),
  });
  expect(asSurd(parseMath("1 + \\sqrt2"))).toBeNull();
});

it("numeralValue refuses a digit that the base lacks", () => {
  expect(numeralValue({ digits: "10.1", base: 2 })).toEqual(ratio(5, 2));
  expect(numeralValue({ digits: "12", base: 2 })).toBeNull();
});
