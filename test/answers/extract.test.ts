import { describe, expect, it } from "vitest";
import { extractAnswer, referenceAnswer } from "../../src/answers/index.js";
import { InputError } from "../../src/errors.js";
import { rows } from "./forms.js";

const FOUND = rows(String.raw`
  So $\boxed{\frac{a}{b^{2}}}$. ¦ \frac{a}{b^{2}}
  \boxed{\boxed{7}} ¦ 7
  \boxed{\{1, 2\}} ¦ \{1, 2\}
  Hence $\boxed 7$. ¦ 7
  \fbox{7} ¦ 7
  Put it in \boxed{}. We get \boxed{7}. Remember to use \boxed{}. ¦ 7
  First \boxed{6}. Wait, I miscounted: \boxed{7}. ¦ 7
  \boxed{6}, no wait, \boxed{7} ¦ 7
  We get \boxed{7}, and \boxed{7} again. ¦ 7
  The roots are $\boxed{2}$, $\boxed{3}$, and $\boxed{7}$. ¦ 2, 3, 7
  So $x = \boxed{2}$ or $x = \boxed{7}$. ¦ 2, 7
  So $x = \boxed{2}$ and $y = \boxed{7}$. ¦ x = 2, y = 7
  It is $\boxed{\frac12}$ or $\boxed{0.5}$. ¦ 0.5
  It is $\boxed{\frac17}$, or in decimal form $\boxed{0.143}$. ¦ \frac17
  The answer is 2**(1/4). ¦ 2**(1/4)
  The answer is March 7. ¦ March 7
  The answer is 1/4 or 25%. ¦ 1/4 or 25%
  The answer is $2k$, where $k$ is prime. ¦ $2k$, where $k$ is prime
  It is $\boxed{7}$, not $\boxed{6}$. ¦ 7
  So $\boxed{6}$ is wrong. The count is 7. ¦ 7
  We get \boxed{6}. Wait, I dropped one, so it should be 7. ¦ 7
  The answer is 6. Actually, it is 7. ¦ 7
  Answer:⏎- x = 2⏎- y = 7 ¦ x = 2, y = 7
  A part is \boxed{3}.⏎Final Answer: The final answer is $7$. I hope it is correct. ¦ 7
  We get \boxed{7}. Let me check that the final answer is correct. ¦ 7
  It is \boxed{7}. It is \boxed{7}. It is \boxed{ ¦ 7
  3 + 4 = 7⏎#### 7 ¦ 7
  #### 1. Set up⏎We add 3 and 4.⏎#### 2. Finish⏎The total is 7. ¦ 7
  Adding up.⏎ANSWER: 7 ¦ 7
  **Answer:** 7 apples ¦ 7 apples
  **Answer**: $7$ ¦ 7
  ## Final Answer⏎⏎\[⏎x = 7⏎\] ¦ x = 7
  The answer is **7**, since 3 + 4 was asked. ¦ 7
  The answer is 6. Sorry, the answer is 7. ¦ 7
  The answer is 7, not 6. ¦ 7
  The answer is not 6 but 7. ¦ 7
  The answer is (B). ¦ (B)
  The answer is B because 3 + 4 is odd. ¦ B
  So the correct option is **(B)**. ¦ (B)
  The answer is A. It follows from step 2. ¦ A
  The answer is x = 2 or x = 7. ¦ x = 2 or x = 7
  The answer is 3 1/2 cups. ¦ 3 1/2 cups
  The answer is 7:30 p.m. ¦ 7:30 p.m
  The answer is: Tuesday. ¦ Tuesday
  答案是 7。 ¦ 7
  <think>Perhaps \boxed{6}.</think><answer> 7 </answer> ¦ 7
  Perhaps \boxed{6}.</think>⏎It comes to 7. ¦ 7
  So \boxed{7}.<|im_end|>user: Next, \boxed{6} ¦ 7
  She earns **$1,250** in 4 weeks. ¦ $1,250
  She pays $7 for 3 pens. ¦ $7
  In 3 days he walks 21 miles. ¦ 21
  The price rises by 15%. ¦ 15%
  So the area is $4\pi$ when $r = 2$. ¦ 4\pi
  Therefore the limit is⏎\[ \lim_{n \to \infty} a_n = e^2 \] ¦ e^2
  The sum is 7. Let me know if you need more. ¦ 7
  Yes, such a function exists. ¦ Yes
  3 weeks x 7 days/week = 21 days ¦ 21 days
  $\frac{1}{2}$ ¦ \frac{1}{2}
  east ¦ east
  The answer is 6.⏎Wait, I miscounted. There are 7 of them. ¦ 7
  The answer is 7. If order mattered, the answer would be 14. ¦ 7
  Thus the minimum is 7 when x is 2. ¦ 7
  So Tom has 7 marbles left after giving 20 to Ann. ¦ 7
  The remainder when 27 is divided by 10 is 7. ¦ 7
  The roots are:⏎1. $x = 2$⏎2. $x = 7$ ¦ x = 2, x = 7
  We get x = 7, which is extraneous. So there is no solution. ¦ no solution
  The left limit is 7. Hence the limit does not exist. ¦ does not exist
  It is closed. **Conclusion:** Yes, it is compact. ¦ Yes
  She makes 3 + 4 = <<3+4=7>>7 every day. ¦ 3 + 4 = 7
  {"reasoning": "3 + 4", "answer": "7"} ¦ 7
  We checked each case. Therefore, the claim is false. ¦ false
  We factor it. The equation has exactly seven real roots. ¦ seven
`);

const NONE = rows(String.raw`
  The answer is 6 or 7.
  The answer is either $6$ or $7$.
  The answer is 6, or maybe 7.
  The answer is 6 (or possibly 7).
  It could be 6 or 7.
  It is $\boxed{6}$ or $\boxed{7}$.
  It is $\boxed{6}$ (or maybe 7).
  The answer is 6. Or perhaps 7.
  I do not know.
  [invalid]
  Is it 7?
  <think>So far \boxed{7}, but
  <think>It is 7.</think>
  First \boxed{6}. No: \boxed{\frac{7}{
  The final answer is
  \boxed{}
  First we try small cases. So $n = 7$ fails.
  We get x = 7. But this is impossible.
  We add them. Hence the sum is not equal to 7.
  Therefore we cannot conclude that the value is 7.
  Suppose the answer is 7. Then the total is odd, a contradiction.
  The principal value is 7. But the integral has no finite value.
`);

describe("extractAnswer", () => {
  it.each(FOUND)("reads %s", (response, answer) => {
    expect(extractAnswer(response)).toBe(answer);
    expect(extractAnswer(answer)).toBe(answer);
  });

  it.each([...NONE, [""], ["  \n"]])("finds no answer in %s", (response) => {
    expect(extractAnswer(response)).toBeNull();
  });

  it.each(["Then we take 12 and", "\\[ 12 + 3", "So the value of $n$", "```python\nx = 12"])(
    "finds no answer in working that breaks off at %s",
    (end) => {
      expect(extractAnswer(`${"We add 3 to the total, which makes 12. ".repeat(12)}\n${end}`)).toBeNull();
    },
  );

  it("refuses what is not text", () => {
    expect(() => extractAnswer(7)).toThrow(InputError);
  });
});

describe("referenceAnswer", () => {
  it("reduces a worked solution", () => {
    expect(referenceAnswer("Twice 4 is 8.\n#### 8")).toBe("8");
    expect(referenceAnswer("Thus $x = \\boxed{\\sqrt{2}}$.")).toBe("\\sqrt{2}");
  });

  it.each(["$3$ or $4$", "The first player wins in 3 moves.", " 12 "])("leaves %s as it is", (reference) => {
    expect(referenceAnswer(reference)).toBe(reference);
  });
});
