import { gcd } from "mathjs";

export interface Dice {
  /** Both ends included. */
  int(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
}

export interface Draft {
  /** Ways to ask the same question; one is chosen. */
  wordings: string[];
  reference: number | string;
  /** A Lean proposition about `answer : ℚ` that follows the problem's steps, never the reference. */
  claim: string;
}

const GOODS = ["apples", "pencils", "marbles", "stamps", "books", "coins", "eggs", "cards", "shells", "buttons"];

function fraction(numerator: number, denominator: number): string {
  const common = gcd(numerator, denominator);
  return denominator === common ? `${numerator / common}` : `\\frac{${numerator / common}}{${denominator / common}}`;
}

/** Each kind works out its reference in JavaScript and its claim in Lean, so that one checks the other. */
export const KINDS: Record<string, (dice: Dice) => Draft> = {
  sum({ int }) {
    const [a, b] = [int(11, 99), int(2, 60)];
    const wordings = [`What is ${a} + ${b}?`, `Find the sum of ${a} and ${b}.`, `Compute $${a} + ${b}$.`];
    return { wordings, reference: a + b, claim: `answer = ${a} + ${b}` };
  },
  difference({ int }) {
    const [a, b] = [int(10, 99), int(2, 40)];
    const wordings = [`What is ${a} - ${b}?`, `What is ${a} minus ${b}?`, `Compute $${a} - ${b}$.`];
    return { wordings, reference: a - b, claim: `answer = ${a} - ${b}` };
  },
  product({ int }) {
    const [a, b] = [int(3, 25), int(2, 12)];
    const wordings = [`What is ${a} times ${b}?`, `Find the product of ${a} and ${b}.`, `Compute $${a} \\times ${b}$.`];
    return { wordings, reference: a * b, claim: `answer = ${a} * ${b}` };
  },
  quotient({ int }) {
    const [quotient, b] = [int(2, 15), int(2, 12)];
    const a = quotient * b;
    const wordings = [`What is ${a} divided by ${b}?`, `Compute $${a} \\div ${b}$.`];
    return { wordings, reference: quotient, claim: `answer = ${a} / ${b}` };
  },
  "order-of-operations"({ int }) {
    const [a, b, c] = [int(2, 9), int(2, 9), int(1, 12)];
    const wordings = [`Evaluate $${a} \\cdot ${b} + ${c}$.`];
    return { wordings, reference: a * b + c, claim: `answer = ${a} * ${b} + ${c}` };
  },
  power({ int, pick }) {
    const [base, exponent] = pick([
      [int(2, 25), 2],
      [int(2, 10), 3],
      [2, int(4, 10)],
    ] as const);
    const wordings = [`Evaluate $${base}^{${exponent}}$.`, `What is ${base} to the power of ${exponent}?`];
    return { wordings, reference: base ** exponent, claim: `answer = ${base} ^ ${exponent}` };
  },
  "square-root"({ int }) {
    const root = int(2, 25);
    const wordings = [`What is the square root of ${root ** 2}?`, `Simplify $\\sqrt{${root ** 2}}$.`];
    return { wordings, reference: root, claim: `0 ≤ answer ∧ answer ^ 2 = ${root ** 2}` };
  },
  decimals({ int }) {
    const [a, b] = [int(1, 60), int(1, 30)];
    const wordings = [`What is ${a / 10} + ${b / 10}?`];
    return { wordings, reference: (a + b) / 10, claim: `answer = ${a} / 10 + ${b} / 10` };
  },
  percentage({ int, pick }) {
    const [rate, whole] = [pick([5, 10, 20, 25, 30, 40, 50, 75]), 20 * int(1, 15)];
    const wordings = [`What is ${rate}% of ${whole}?`];
    return { wordings, reference: (rate * whole) / 100, claim: `answer = ${rate} / 100 * ${whole}` };
  },
  "lowest-terms"({ int }) {
    const [bottom, factor] = [int(2, 6), int(2, 8)];
    const [a, b] = [int(1, bottom - 1) * factor, bottom * factor];
    const wordings = [`Write ${a}/${b} in lowest terms.`, `Simplify the fraction ${a}/${b}.`];
    return { wordings, reference: fraction(a, b), claim: `answer = ${a} / ${b}` };
  },
  equation({ int, pick }) {
    const [x, a, letter] = [int(1, 12), int(2, 9), pick(["x", "y", "n"])];
    const [text, left, right] = pick([
      [`${a}${letter}`, `${a} * answer`, a * x],
      [`${letter} + ${a}`, `answer + ${a}`, x + a],
    ] as const);
    const wordings = [`Solve $${text} = ${right}$.`, `If $${text} = ${right}$, what is $${letter}$?`];
    return { wordings, reference: x, claim: `${left} = ${right}` };
  },
  gcd({ int }) {
    const [factor, step] = [int(2, 12), int(1, 4)];
    const [a, b] = [factor * step, factor * (step + int(1, 3))];
    const wordings = [`What is the greatest common divisor of ${a} and ${b}?`];
    return { wordings, reference: gcd(a, b), claim: `answer = (Nat.gcd ${a} ${b} : ℚ)` };
  },
  lcm({ int }) {
    const a = int(2, 10);
    const b = a + int(1, 8);
    const wordings = [`What is the least common multiple of ${a} and ${b}?`];
    return { wordings, reference: (a * b) / gcd(a, b), claim: `answer = (Nat.lcm ${a} ${b} : ℚ)` };
  },
  remainder({ int }) {
    const [a, b] = [int(10, 50), int(3, 10)];
    const wordings = [`What is the remainder when ${a} is divided by ${b}?`];
    return { wordings, reference: a % b, claim: `answer = ((${a} % ${b} : ℕ) : ℚ)` };
  },
  area({ int }) {
    const [a, b] = [int(2, 15), int(2, 12)];
    const wordings = [`What is the area of a ${a} by ${b} rectangle?`];
    return { wordings, reference: a * b, claim: `answer = ${a} * ${b}` };
  },
  units({ int, pick }) {
    const [small, large, ratio] = pick([
      ["minutes", "hours", 60],
      ["days", "weeks", 7],
      ["months", "years", 12],
      ["centimeters", "meters", 100],
    ] as const);
    const count = int(2, 12);
    const wordings = [`How many ${small} are in ${count} ${large}?`];
    return { wordings, reference: count * ratio, claim: `answer = ${count} * ${ratio}` };
  },
  "story-left"({ int, pick }) {
    const [had, taken, goods] = [int(10, 40), int(2, 9), pick(GOODS)];
    const wordings = [`A box holds ${had} ${goods}, and ${taken} are taken out. How many are left?`];
    return { wordings, reference: had - taken, claim: `answer + ${taken} = ${had}` };
  },
  "story-total"({ int, pick }) {
    const [bags, each, goods] = [int(2, 9), int(2, 12), pick(GOODS)];
    const wordings = [`There are ${bags} bags with ${each} ${goods} in each. How many ${goods} are there?`];
    return { wordings, reference: bags * each, claim: `answer = ${bags} * ${each}` };
  },
};
