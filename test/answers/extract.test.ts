import { describe, expect, it } from "vitest";
import { extractAnswer, grade, referenceAnswer } from "../../src/answers/index.js";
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
  She makes 3 + 4 = <<3+4=7>>7 every day. ¦ 7
  {"reasoning": "3 + 4", "answer": "7"} ¦ 7
  We checked each case. Therefore, the claim is false. ¦ false
  28 + 32 = 60⏎This solves the problem. ¦ 60
  Thus $x = 5$.⏎⏎Check: $2(5) + 3 = 13$. ✓ ¦ x = 5
  Yes, such a function exists: take f(x) = x^3. ¦ Yes
  Yes, it is ¦ Yes
  Next, we divide by 4 to get 7. ¦ 7
  Quadrant I ¦ Quadrant I
  the player who goes first ¦ the player who goes first
  Total = 60⏎This solves the problem. ¦ 60
  The answer is 7, because the ¦ 7
  \boxed{\text{No}}, it is impossible to tile the board. ¦ \text{No}
  The answer is No. It is impossible. ¦ No
  The answer is 0, because it is impossible. ¦ 0
  It is \boxed{B}. Option A ignores the sign, so it is incorrect. ¦ B
  It is $\boxed{7}$ (the other root is dropped, as it is extraneous). ¦ 7
  It is \boxed{7}. Rechecking, the total is 7. ¦ 7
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
  ...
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
  We first compute the value of 3+4 and then we
  The area of the base is 7, so the volume is
  Step 3: Substitute x = 7 into the
  Now we multiply 7 by
  The total is 7 +
  The total is 7. Next,
  So we have 7,
  The answer is 7 and
  Let me try x = 7.
  Assume the price is 7 dollars.
  Our goal is to show the bound 7 is sharp.
  We are given that x = 7.
  We first compute 3+4 and then we multiply
  We want to show that x = 7.
  To solve this, we start with 7 apples.
  Next, we divide by 7.
  Yes, it might seem so, but in fact no such function exists.
  The principal value is 7. But the integral has no finite value.
`);

const AROUND_A_BOX = rows(String.raw`
  -\boxed{15} ¦ -15
  So $x = -\boxed{15}$. ¦ -15
  The answer is - \boxed{15}. ¦ - 15
  \[⏎- \boxed{15}⏎\] ¦ - 15
  The change is -$\boxed{15}$. ¦ -15
  The change is $-\$\boxed{15}$. ¦ -15
  It is negative \boxed{15}. ¦ -15
  $-\boxed{x + 1}$ ¦ -(x + 1)
  $-\boxed{-3}$ ¦ -(-3)
  So $x = \pm\boxed{3}$. ¦ \pm3
  The side is $2\boxed{\sqrt{3}}$. ¦ 2\sqrt{3}
  The side is $\boxed{2}\sqrt{3}$ cm. ¦ 2\sqrt{3}
  The area is \(\boxed{12}\pi\). ¦ 12\pi
  $2\boxed{3}$ ¦ 2(3)
  $\boxed{2.5} \times 10^{4}$ ¦ 2.5 \times 10^{4}
  $\boxed{5}^2$ ¦ 5^2
  $2^{\boxed{10}}$ ¦ 2^{10}
  There are $\boxed{5}!$ ways. ¦ 5!
  $\sqrt{\boxed{2}}$ ¦ \sqrt{2}
  $p = 1 - \boxed{0.3}$ ¦ 1 - 0.3
  $\frac{\boxed{3}}{4}$ ¦ \frac{3}{4}
  $\dfrac{\boxed{3}}{\boxed{4}}$ ¦ \dfrac{3}{4}
  $z = \boxed{2} + \boxed{3}i$ ¦ 2 + 3i
  The roots are $-\boxed{2}$ and $\boxed{3}$. ¦ -2, 3
  The roots are \boxed{2}, -\boxed{3}. ¦ 2, -3
  Result:⏎- \boxed{15} ¦ 15
  Result:⏎- $\boxed{15}$ ¦ 15
  The roots:⏎- \boxed{2}⏎- \boxed{3} ¦ 2, 3
  * \boxed{15} ¦ 15
  2) \boxed{15} ¦ 15
  Final answer - \boxed{15} ¦ 15
  Answer-\boxed{15} ¦ 15
  Problem 2 \boxed{15} ¦ 15
  It is **\boxed{15}** ¦ 15
  It is \boxed{15}! ¦ 15
  It is \boxed{15} (3 + 12) ¦ 15
  It is \boxed{15} - 3 more than before. ¦ 15
  (that is, $\boxed{15}$) ¦ 15
  $\textbf{(B) } \boxed{15}$ ¦ 15
  $\boxed{15}^\circ$ ¦ 15
  $\boxed{15} \text{ cm}^2$ ¦ 15
  \[ 3 \times 5 = 15 \boxed{15} \] ¦ 15
  \[ 3 \times 5 \boxed{15} \] ¦ 15
  The answer is 1.5\boxed{1.5} ¦ 1.5
  \boxed{15}15 ¦ 15
  $(a) \boxed{15}$ ¦ 15
  The answer is --\boxed{15} ¦ 15
  $\log_2 \boxed{8}$ ¦ \log_2 (8)
  $\boxed{2}:\boxed{3}$ ¦ 2:3
  $y = \boxed{2}x + \boxed{3}$ ¦ 2x + 3
  $3 + \boxed{4} = 7$ ¦ 4
  $x^2 + \boxed{6}x + 9$ ¦ 6
`);

const WORKING = rows(String.raw`
  2+2=4 ¦ 4
  \boxed{\frac{14}{180} = \frac{7}{90}} ¦ \frac{7}{90}
  She makes 9 * 2 = $18. ¦ $18
  3 * 4 = 12 apples ¦ 12 apples
  5! = 120 ¦ 120
  x = 3 + 4 = 7 ¦ x = 7
  \frac13 = 0.333 ¦ \frac13
  x(x + 1) = x^2 + x ¦ x^2 + x
  2x = 6 \Rightarrow x = 3 ¦ x = 3
  \begin{align*}⏎2(x + 1) - x &= 2x + 2 - x \\⏎&= x + 2.⏎\end{align*} ¦ x + 2
  \begin{aligned} 2x + 1 &= 7 \\ 2x &= 6 \\ x &= 3 \end{aligned} ¦ x = 3
  \begin{aligned} x + y &= 7 \\ x &= 3 \end{aligned} ¦ \begin{aligned} x + y &= 7 \\ x &= 3 \end{aligned}
  x/2 = y/3 = z/4 ¦ x/2 = y/3 = z/4
  2x + y = 7 ¦ 2x + y = 7
  a = b = 1 ¦ a = b = 1
`);

const DOUBTED = rows(String.raw`
  Counting ordered pairs gives 12; unordered ones are half as many.
  You could be forgiven for getting 12.
  The answer is 12, assuming the die is fair, and we are told it isn't.
  Many people answer 12. They are forgetting the leap day.
  We reach $n = 12$, a contradiction.
  The answer is 12 according to the faulty method.
  The calculator shows 12, which is a rounding artifact.
  My answer was 12 until I noticed the sign.
  Thus the sum is 12. Or is it?
  The answer is 12. Just kidding.
  The equation gives 12, although negative values are needed.
  So we have 12 candidates, most of which fail.
  Let us test whether the answer is 12. It fails.
  The answer can be anything except 12.
  The answer is 12 in the original puzzle; here it differs.
  It looks like 12 at first, and it isn't.
  Therefore the width is 12. The area follows by squaring.
  The expected answer of 12 does not hold up.
  Hence x = 12 cannot occur.
  So $\boxed{12}$ would be the answer if the sets were disjoint. They are not.
  The answer is 12.⏎⏎Correction: the last step is flawed.
  This yields 12 (which we reject).
  I was going to say 12.
  Adding them we get 12, and this overshoots.
  Option 12 can be eliminated.
  A careless reading suggests the answer is 12.
  The answer is 12? No.
  So the count is 12, not including the trivial cases, which must be added.
  The formula predicts 12, whereas a direct count shows otherwise.
  So the area seems to be 12, but the figure is not to scale.
  Hence there are 12 paths, two of them blocked.
  The answer is 12. Sorry, I misread the question.
  We obtain 12; the real answer is twice that.
  The answer is 12. That was for the square, though.
  So far the total is 12.
  This simplifies to 12. Next, take the square root.
  A wrong approach gives 12.
  The result is 12, an impossibility for a probability.
  Is the answer 12? I cannot tell.
  The answer is 12. Hold on, the units are off.
  Then y = 12, and x follows from the first equation.
  The sum 12 is too small.
  My friend insists the answer is 12.
  We found 12 earlier, before correcting the table.
  The answer is 12 at most.
  Thus we get 12 (this is only the numerator).
  It gives 12, so this case is impossible.
  We end with 12, one short of the real count.
  The answer is never 12.
  So $k = 12$ leads to a contradiction.
  The answer is 12, I thought, and I was mistaken.
  At first glance the answer is 12, but that double counts the diagonals.
  One might think the answer is 12. It is not.
  The naive count gives 12. However, this ignores the rotations.
  So we get 12. That is wrong, since the order matters.
  A common mistake is to answer 12.
  The answer is 12 only if the coins are distinct, which they are not.
  My first guess was 12, which turned out to be incorrect.
  The total would be 12 if nobody left early.
  This gives 12. We still need to subtract the overlap.
  So the sum is 12. Hmm, that can't be right.
  The book says the answer is 12, but I disagree.
  The answer is 12. Wait, no. I need to redo this.
  We find x = 12, which must be discarded.
  Thus 12 is an upper bound.
  It is tempting to say 12.
  The answer is 12... no, scratch that.
  Earlier I said the answer is 12; that was an error.
  Plugging in gives 12, contradicting the assumption.
  So the radius is 12. Now we double it to get the diameter.
  The answer is 12. Actually, I forgot the empty set, so add one.
  We have counted 12 so far.
  Hence the answer is definitely not 12.
  The value 12 is ruled out by parity.
  Ignoring the constraint, the maximum is 12.
  The answer is 12, minus the two corner cases.
  I doubt that the answer is 12.
  It is false that the answer is 12.
  I could not confirm that the answer is 12.
  We were unable to prove that the maximum is 12.
  It has not yet been shown that the answer is 12.
  I cannot say for sure that the answer is 12.
  There is no reason to expect that the answer is 12.
  It is unclear that the total is 12.
  So x = 12. This root lies outside the domain.
  The student claims that the result is 12. The student is mistaken.
  The answer is close to 12 but slightly larger.
  We get $\boxed{12}$. But this is wrong, as the cases overlap.
  **12** is the trap answer.
  There are 12 cases to check. Checking them is left to do.
  The perimeter is 12. The question asks for the area, though.
  Answer: 12 (incorrect, see above)
  The answer is 12. On second thought, it is thirteen.
  We obtain 12, yet the true value is larger.
  Had the order mattered, the answer would have been 12.
  I don't think the answer is 12.
  It is \boxed{12}. Rechecking, the total is 13.
  It is $\boxed{12}$, which is too large.
  The answer is 12 more than the number of rows.
  So x = 12.⏎Check: 2 * 12 = 24, not 26.
  So x = 5.⏎Check: 2 * 5 + 2 = 12.
  Setting the slope equal to 12 gives the tangent points.
  That leaves 12, and half of them are even.
`);

const UPHELD = rows(String.raw`
  After simplifying, we find that the value is 12.
  Therefore, the car travels 12 miles, which is the distance asked for.
  The answer is 12.⏎⏎Question: Ann has pens but no paper. How many?
  Although the algebra is messy, the result is 12.
  We cannot show a larger case, so the answer is 12.
  It is not hard to show that the answer is 12.
  The other root is negative, so x = 12.
  The total is 12. That's it!
  Thus, Mary originally had 12 stickers.
  So the minimum is 12, attained when the triangle is equilateral.
  Hence the perimeter is 12.⏎⏎$\blacksquare$
  We conclude that there are 12 such numbers. This agrees with the brute-force count.
  The answer is 12. It does not depend on the starting point.
  #### 12
  The least upper bound is 12.
  So it takes 12 hours to fill the tank if both pipes are open.
  Without the coupon, she pays $12.
  I first thought 10; the answer is 12.
  So they had 12 eggs before breakfast.
  The final answer is $\boxed{12}$.⏎⏎Note: the claim in the hint is wrong.
  Therefore the sum is 12, since the terms cancel.
  So she buys 12 tickets, which is the most she can afford.
  The answer is 12.⏎⏎Explanation: each of the 4 rows has 3 seats, and no seat is empty.
  Thus, there are 12 cookies left in the jar.
  In total, the trip takes 12 hours (including the break).
  So the product is 12. Done.
  The answer is **12**. Feel free to ask if something is unclear!
  Therefore, x = 12, as expected.
  The side length is 12 cm, to the nearest centimetre.
  Hence the maximum value is 12, which occurs at the vertex.
  Answer: 12⏎Confidence: high
  Thus the ratio equals 12, independent of the radius.
  The error in the estimate is 12.
  The answer is 12. Note that the order does not matter.
  So there are 12 ways. I hope this helps!
  It looks hard, but the answer is 12.
  We first got 10, but the correct total is 12.
  Therefore she has 12 apples left.
  The answer is 12. No other value works.
  Since 5 fails, the only solution is x = 12.
  If she buys 3 packs, she will have 12 pens.
  So the area is 12. This matches our estimate.
  The answer is 12, not 10.
  Thus 12 students did not pass the test.
  He still needs 12 more dollars.
  So, Tom would need 12 boxes.
  The answer is $\boxed{12}$. We can check that there is no mistake.
  Therefore, the number of incorrect answers is 12.
  She answered 12 questions wrong.
  However, the total is 12.
  The final answer is 12. Let me know if anything is not clear.
  Thus the remainder is 12, as required.
  The first number is 12.
  That is 3 laps of 4 miles, giving 12 miles.
  The side is 12 cm.⏎⏎I hope that helps! Let me know if you have other questions.
  She had $\boxed{12}$ initially.
  He has read $\boxed{12}$ so far.
  We need to buy 12 tickets.
  Then we multiply 6 by 2, which equals 12.
  The profit is $12.⏎⏎Would you like me to explain any step?
  It is $\boxed{12}$. Rechecking the case of 5 rows confirms it.
  She pays $12 in total. Have a great day!
`);

describe("extractAnswer", () => {
  it.each([...FOUND, ...AROUND_A_BOX, ...WORKING])("reads %s", (response, answer) => {
    expect(extractAnswer(response)).toBe(answer);
    expect(extractAnswer(answer)).toBe(answer);
  });

  it.each([...NONE, [""], ["  \n"]])("finds no answer in %s", (response) => {
    expect(extractAnswer(response)).toBeNull();
  });

  it.each(DOUBTED)("does not take 12 from %s", (response) => {
    expect(grade(response, "12").verdict).not.toBe("correct");
  });

  it.each(UPHELD)("takes 12 from %s", (response) => {
    expect(grade(response, "12").verdict).toBe("correct");
  });

  it("leaves a value that may be disowned undecided, and out of the vote", () => {
    const response = "The count is 12, but some cases overlap.";
    expect(grade(response, "12")).toMatchObject({ verdict: "undecided", answer: null });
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
