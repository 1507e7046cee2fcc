/** Sums with eight answers each. In every tenth problem the wrong answer has the most votes. */
export function sums(count, { from = 0, statements = false } = {}) {
  return Array.from({ length: count }, (_, offset) => {
    const n = from + offset;
    const [right, wrong] = [String(3 * n + 7), String(3 * n + 8)];
    const votes = n % 10 === 9 ? 3 : 8 - (n % 2);
    return {
      id: `sum-${n}`,
      problem: `Sam has ${n} boxes of 3 pens and 7 loose pens. How many pens has Sam?`,
      reference: right,
      candidates: Array.from({ length: 8 }, (_, k) => `So the total is \\boxed{${k < votes ? right : wrong}}.`),
      ...(statements && { statements: [`fun answer : ℚ => answer = 3 * ${n} + 7`] }),
    };
  });
}
