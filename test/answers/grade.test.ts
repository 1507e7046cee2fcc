import { describe, expect, it } from "vitest";
import { grade } from "../../src/answers/index.js";
import { rows } from "./forms.js";

// Each line is: reference ¦ answer ¦ problem, if it matters.
const EXACT = rows(String.raw`
  57 ¦ 057
  57 ¦ 57.00
  57 ¦ +57.
  57 ¦ fifty-seven
  2305 ¦ two thousand three hundred and five
  -4 ¦ negative four
  250000 ¦ 250{,}000
  250000 ¦ 250,\!000
  250000 ¦ 250 000
  250000 ¦ 2.5 \times 10^{5}
  250000 ¦ 2.5 x 10^5
  250000 ¦ 2.5e5
  3200000 ¦ 3.2 million
  0.00042 ¦ 4.2·10⁻⁴
  2.5 ¦ 2{,}5
  \frac{3}{8} ¦ .375
  \frac{3}{8} ¦ \tfrac38
  \frac{3}{8} ¦ {3 \over 8}
  \frac{3}{8} ¦ ⅜
  \frac{3}{8} ¦ three eighths
  -\frac{3}{8} ¦ \frac{3}{-8}
  \frac{19}{4} ¦ 4\frac34
  -\frac{19}{4} ¦ -4 3/4
  \frac{19}{4} ¦ 4¾
  \frac{5}{11} ¦ 0.\overline{45}
  \frac{1}{6} ¦ 0.1\dot{6}
  \frac{1}{6} ¦ 0.1(6)
  \frac{2}{3} ¦ 0.666...
  1 ¦ 0.\bar9
  720 ¦ 6!
  4 ¦ 0.5(6) + 1
  105 ¦ 7!!
  252 ¦ \dbinom{10}{5}
  252 ¦ C(10, 5)
  252 ¦ {10 \choose 5}
  2^{3000} ¦ 8^{1000}
  2^{1000000} ¦ 4^{500000}
  \frac{2000!}{1000! \cdot 1000!} ¦ \binom{2000}{1000}
  5050 ¦ \sum_{i=1}^{100} i
  3\sqrt{5} ¦ √45
  3\sqrt{5} ¦ 3*5**0.5
  \frac{\sqrt{6}}{3} ¦ \sqrt{\frac23}
  1+\sqrt2 ¦ \sqrt{3+2\sqrt2}
  -3 ¦ \sqrt[3]{-27}
  6 ¦ \sqrt{3}\sqrt{12}
  5 ¦ \log_2 32
  2 ¦ \log_39
  3 ¦ \lg 1000
  \ln 8 ¦ 3\ln2
  \frac{\ln 5}{\ln 3} ¦ \log_{3}(5)
  \frac12 ¦ \sin 30^\circ
  0 ¦ \cos\frac{\pi}{2}
  \frac{\pi}{4} ¦ \arctan 1
  \frac{\pi}{3} ¦ \cos^{-1}(1/2)
  \frac{\sqrt6-\sqrt2}{4} ¦ sin(pi/12)
  -1 ¦ e^{i\pi}
  2i ¦ (1+i)^2
  \frac{3}{5} - \frac{4}{5}i ¦ \frac{2-i}{2+i}
  3i ¦ \sqrt{-9}
  \infty ¦ +∞
  \infty ¦ \text{infinity}
  x^2-5x+6 ¦ (x-2)(x-3)
  x^2-5x+6 ¦ x² − 5x + 6
  ab+ac ¦ a(b+c)
  \frac{n(n-1)}{2} ¦ \binom{n}{2}
  (n+1)! - n! ¦ n \cdot n!
  2^{n+1}-2 ¦ 2(2^n-1)
  (-1)^{n+1} n ¦ -n(-1)^n
  \sin 2\theta ¦ 2 sin θ cos θ
  |x| ¦ \sqrt{x^2}
  \frac{\sqrt3}{4}a^2 ¦ \frac{a^2\sqrt{3}}{4}
  e^{2x} ¦ (e^x)^2
  \lfloor n/2 \rfloor + 1 ¦ \left\lfloor \frac{n+2}{2} \right\rfloor
  \max(a, b) ¦ \max\{b, a\}
  1 + 2 + \cdots + n ¦ 1+2+...+n
  3x - 2y = 6 ¦ y = \frac32 x - 3
  (x-1)^2 + y^2 = 4 ¦ x^2 + y^2 - 2x - 3 = 0
  x + y > 2 ¦ 4 < 2x + 2y
  c < a < b ¦ b > a > c
  y = \pm 2x ¦ y = 2x \text{ or } y = -2x
  x \pm 2y = 0 ¦ x - 2y = 0, x + 2y = 0
  y = \pm \frac12 x ¦ x \pm 2y = 0
  x > 4 ¦ 4 < x
  x \ne 2 ¦ x < 2 \text{ or } x > 2
  x > 0 \text{ and } x \neq 1 ¦ x \in (0,1) \cup (1,\infty)
  (-\infty, 1) \cup (4, \infty) ¦ (4, inf) U (-inf, 1)
  (-\infty, 1) \cup (4, \infty) ¦ \mathbb{R} \setminus [1, 4]
  (-\infty, 1) \cup (4, \infty) ¦ \{x \in \mathbb{R} : x < 1 \text{ or } x > 4\}
  (-\infty, 1), (4, +\infty) ¦ (-\infty, 1) \cup (4, \infty)
  [0, 5] ¦ [0, 2) \cup [2, 5]
  [1, 100] ¦ [1,100]
  (1, 2) ¦ ]1, 2[
  \mathbb{R} ¦ all real numbers
  \emptyset ¦ \text{no solution}
  \{2, 4, 6\} ¦ 6; 4; 2
  \{1, 2, 3, 4, 5, 6\} ¦ \{1, 2, \ldots, 6\}
  \frac{-1 \pm \sqrt5}{2} ¦ \frac{\sqrt5-1}{2} \text{ and } -\frac{1+\sqrt5}{2}
  (\pm 1, 0) ¦ (1, 0), (-1, 0)
  (1, -1), (-1, 1) ¦ (\pm 1, \mp 1)
  (1,1,2), (1,2,1), (2,1,1) ¦ (1, 1, 2) \text{ and its permutations}
  x = 2, y = 5 ¦ y = 5 \text{ and } x = 2
  x = 2, y = 5 ¦ \begin{cases} x = 2 \\ y = 5 \end{cases}
  x = 2, y = 5 ¦ \left\{\begin{array}{l} x = 2 \\ y = 5 \end{array}\right.
  (2, -1, 4) ¦ \langle 2, -1, 4 \rangle
  (2, -1, 4) ¦ \begin{bmatrix} 2 \\ -1 \\ 4 \end{bmatrix}
  \begin{pmatrix} 2 & 4 \\ 0 & 6 \end{pmatrix} ¦ 2\begin{bmatrix} 1 & 2 \\ 0 & 3 \end{bmatrix}
  \begin{pmatrix} 2 & 4 \\ 0 & 6 \end{pmatrix} ¦ [[2, 4], [0, 6]]
  1011_2 ¦ 1011_{2}
  1011_2 ¦ (1011)_2
  1011_2 ¦ 1011 (base 2)
  3A_{16} ¦ \text{3A}_{16}
  40^\circ ¦ 40 degrees
  30^\circ 30' ¦ 30.5^\circ
  \$12.50 ¦ 12.5 dollars
  9 \text{ cm}^2 ¦ 9 square centimeters
  60 \text{ km/h} ¦ 60 kilometers per hour
  7:15 \text{ a.m.} ¦ 07:15 AM
  \text{(B)} ¦ B
  \text{Tuesday} ¦ tuesday
  n \equiv 1 \pmod{4} ¦ n ≡ 1 (mod 4)
  \frac14 \text{ or } 25\% ¦ 0.25
  f(x) = 0 \text{ or } f(x) = x ¦ f(x) = x, f(x) \equiv 0
  ①③ ¦ 1, 3
  \tanx ¦ \frac{\sinx}{\cosx}
  12 ¦ 12^{\text{th}}
  (1, 2, 4) ¦ \frac12(2,\4,\8)
  Yes ¦ \text{True}
  \text{does not exist} ¦ DNE
  f(x) = \begin{cases} 1 & x > 0 \\ 0 & x \le 0 \end{cases} ¦ f(x)=\begin{cases}1, & x>0\\0, & x\leq 0\end{cases}
  2016 ¦ \mathbf{2 0 1 6}
  (-\infty, 1] \bigcup [2, \infty) ¦ (-\infty, 1] \cup [2, +\infty)
  \operatorname{sh} x ¦ \sinh x
  np.sqrt(8) ¦ 2\sqrt2
  x = 2 \text{ or } x - y = 1 ¦ x = 2, x - 1 = y
  f(x) = 0 ¦ f \equiv 0
  (0, 0, 0) \text{ and permutations of } (1, 1, 2) ¦ (0,0,0), (1,1,2), (1,2,1), (2,1,1)
  \begin{cases} 3, n = 1 \\ 2n, n \ge 2 \end{cases} ¦ \begin{cases} 3 & \text{if } n = 1 \\ 2n & \text{if } n \geq 2 \end{cases}
  x^2 + y^2 = 4 (x \ne 2) ¦ y^2 + x^2 = 4, x \neq 2
  4, 5, \text{ respectively} ¦ 4, 5
  \hat{y} = 2x + 1 ¦ y = 1 + 2x
  \frac{n}{2} \text{ if } n \text{ is even} ¦ n/2 \text{ for even } n
  x^2 + y^2 = 4x \quad (0 < x \le 4) ¦ (x-2)^2 + y^2 = 4, 0 < x \le 4
  \$5.40 ¦ 5 \text{ dollars and } 40 \text{ cents}
  11{:}20 ¦ 11:20
  \begin{pmatrix} 1 & 4 \\ 0 & 3 \end{pmatrix} ¦ \begin{bmatrix} 1 & 4 \\[6pt] 0 & 3 \end{bmatrix}
  |\sin 30x| ¦ |3\sin 10x - 4\sin^3 10x|
  10^{\circ} 15^{\prime} ¦ 10.25^\circ
  \frac{2}{7}} ¦ 2/7
  \frac{\sqrt{(a-b)^2 + 1}}{c} ¦ \frac{\sqrt{a^2 - 2ab + b^2 + 1}}{c}
`);

const CONVENTION = rows(String.raw`
  12 ¦ 12 \text{ apples}
  12 ¦ n = 12
  12 ¦ 12 m
  12 ¦ \$12
  12 ¦ 12 \text{ (when } x = 3\text{)}
  12 ¦ a + b = 12 ¦ Find $a + b$.
  12 \text{ cm} ¦ AB = 12
  12 ¦ \text{The largest value is } 12
  There are 12 such numbers. ¦ 12
  1.5 \text{ m} ¦ 150 \text{ cm}
  90 \text{ minutes} ¦ 1.5 hours
  90 \text{ minutes} ¦ 1 \text{ hour } 30 \text{ minutes}
  \$0.75 ¦ 75 cents
  40\% ¦ 40
  40\% ¦ \frac25
  0.4 ¦ 40 percent
  \frac{2\pi}{3} ¦ 120°
  120^\circ ¦ \frac{2\pi}{3} \text{ radians}
  \frac{\pi}{6}, \frac{5\pi}{6} ¦ 30^\circ, 150^\circ
  73_8 ¦ 73
  3:4 ¦ 6:8
  1:2:3 ¦ \frac12 : 1 : \frac32
  3:4 ¦ 3 \text{ to } 4
  3:4 ¦ 0.75
  5:20 \text{ p.m.} ¦ 17:20
  (2, 5) ¦ y = 5, x = 2
  (2, 5) ¦ k = 5, m = 2 ¦ Find the pair $(m, k)$.
  (2, 5) ¦ P(2, 5)
  x = 2, y = 5 ¦ (x, y) = (2, 5)
  x = 2, y = 5 ¦ 2, 5
  (1, 4), (4, 1) ¦ x = 4, y = 1 \text{ or } x = 1, y = 4
  x_1 = 3, x_2 = -1 ¦ x = -1 \text{ or } x = 3
  x_1 = x_2 = 3 ¦ 3
  100,250 ¦ 250, 100
  3.75 ¦ 3,75
  m \geq 3 ¦ [3, +\infty)
  \{m \mid m \geq 3\} ¦ m \ge 3
  |x| < 2 ¦ (-2, 2)
  k > 1 \text{ or } k \le -2 ¦ (-\infty, -2] \cup (1, \infty)
  f(t) = t^2 + 1 ¦ f(x) = x^2 + 1
  f(x) = x + c ¦ f(x) = x + k \text{ for some constant } k
  y = 3x + 1 ¦ f(x) = 1 + 3x
  a_n = 2n - 1 ¦ a_k = 2k - 1
  x = \frac{\pi}{2} + k\pi, k \in \mathbb{Z} ¦ \frac{(2n+1)\pi}{2}
  x = \frac{\pi}{2} + k\pi, k \in \mathbb{Z} ¦ x = -\frac{\pi}{2} + k\pi
  [k\pi - \frac{\pi}{3}, k\pi + \frac{\pi}{6}] (k \in Z) ¦ [-\frac{\pi}{3} + k\pi, \frac{\pi}{6} + k\pi]
  \frac{x^3}{3} + C ¦ \frac13 x^3 ¦ Find $\int x^2 dx$.
  \lfloor n/2 \rfloor ¦ \lceil (n-1)/2 \rceil
  n \geq 3 ¦ \text{all integers } n \ge 3
  \sqrt2 \approx 1.4 ¦ 1.4
  5\sqrt3 ¦ 5\sqrt{3} m ¦ How many meters high is it?
  C ¦ (C) 14
  C ¦ c
  \textbf{(C)}\ 14 ¦ 14
  C ¦ 14 ¦ How many? (A) 10 (B) 12 (C) 14 (D) 16
  14 ¦ \text{(C)} ¦ How many? $\textbf{(A)}\ 10 \qquad \textbf{(B)}\ 12 \qquad \textbf{(C)}\ 14$
  ACD ¦ A, C, D
  r < p < q ¦ r, p, q
  No, the board cannot be tiled. ¦ No
  Maria wins the game. ¦ Maria
  \text{even} ¦ \text{The function is even}
  \text{isosceles triangle} ¦ \text{isosceles}
  \text{converges} ¦ \text{convergent}
  x\_1 = 0, x\_2 = 4 ¦ 4, 0
  \angle A B C_1 = 40 ¦ 40^\circ
  (-1, 0), (5, 0) ¦ A(-1, 0), B(5, 0)
  12 \text{ boys}, 18 \text{ girls} ¦ \text{Girls: } 18, \text{ Boys: } 12
  5 \text{ crimson balls} ¦ 5 \text{ red balls} ¦ How many red balls are there?
  f(x) = \frac{C}{x}, \text{ where } C \text{ is positive} ¦ f(x) = \frac{k}{x} \text{ for some } k > 0
  y = A e^x + B e^{-x} ¦ y = C_1 e^x + C_2 e^{-x} ¦ Solve $y'' = y$.
  \frac{a\sqrt3}{2} ¦ \sqrt{\frac{3a^2}{4}} ¦ Find the height of a regular triangle with side $a$.
  c > a > b ¦ b, a, c ¦ Order them from smallest to largest.
  n \equiv 3 \pmod{4} ¦ n = 4k - 1
  \text{all multiples of 3} ¦ n \text{ is divisible by } 3
  \{x \mid x \ne k\pi, k \in \mathbb{Z}\} ¦ x \ne n\pi, n \in \mathbb{Z}
  (k\pi, k\pi + 1), k \in Z ¦ \bigcup_{k \in \mathbb{Z}} (k\pi, k\pi + 1)
  x \ne -1 ¦ \text{all real numbers except } -1
  \left[\frac{n}{3}\right] ¦ \lfloor n/3 \rfloor
  (2)(3) ¦ 2, 3
  0,25 ¦ \frac14
  2\mathbf{i} - 3\mathbf{j} + \mathbf{k} ¦ (2, -3, 1)
  The maximum is 7, attained at x = 2. ¦ 7
  \text{Minimum value of } -4 \text{ at } x = 1 ¦ -4
  4\% \text{ loss} ¦ \text{a loss of } 4\%
  3.0 \mu \mathrm{F} ¦ 3
  589 \text{ nm} ¦ 5.89 \times 10^{-7} \text{ m}
  1256 ¦ 400\pi
  154 ¦ 49\pi ¦ Take pi as 22/7.
  \text{rhombus} ¦ \text{A rhombus}
  \text{isosceles right triangle} ¦ \text{right isosceles}
  Maria is right. ¦ Maria
  (0, \frac{\sqrt2}{2}) ¦ 0 < e < \frac{1}{\sqrt2}
  x > e ¦ (e, \infty)
  (1, 2] ¦ A \cap B = (1, 2]
  4, -1 ¦ \text{slope} = -1, y\text{-intercept} = 4
  M(2; -1; 3) ¦ (2, -1, 3)
  \{3, -1, 2\} ¦ (3, -1, 2) ¦ Find the vector.
  1, 2, 4; 4, 2, 1 ¦ (1, 2, 4), (4, 2, 1)
  3 \mid n ¦ n \equiv 0 \pmod 3
  \text{For all } x > 0, x^2 > 0 ¦ \forall x > 0, x^2 > 0
  ¬p: ∃x > 0, x^2 < 0 ¦ \text{There exists } x > 0 \text{ such that } x^2 < 0
  a \sqrt{\frac{1 - \cos \alpha}{2}} ¦ a \sin\frac{\alpha}{2} ¦ A triangle has side $a$.
  2 : 1 \text{, counting from } A ¦ 2:1
  \text{the third quadrant} ¦ \text{Quadrant III}
  \text{The first player} ¦ \text{Player 1}
  \text{sufficient and necessary} ¦ \text{necessary and sufficient}
  \text{No such numbers exist} ¦ \text{No} ¦ Do there exist such numbers?
  f(n) = n + c, \text{ where } c \in \mathbb{N} \cup \{0\} ¦ f(n) = n + c \text{ for a non-negative integer } c
  (1, p) ¦ (1, p) \text{ for any prime } p ¦ Find all pairs $(n, p)$ with $p$ prime.
  C_{n+k-1}^{k} ¦ \binom{n+k-1}{n-1}
  \text{On the 8th day} ¦ 8
  \text{by a factor of } 3 ¦ 3
  x = 2k\pi \pm \frac{\pi}{2} ¦ \frac{\pi}{2} + n\pi ¦ Solve $\cos x = 0$.
  2k\pi \pm \frac{\pi}{4} ¦ x = \frac{\pi}{4} + 2k\pi \text{ or } x = \frac{7\pi}{4} + 2k\pi
  (-1)^k \frac{\pi}{3} + k\pi ¦ \frac{\pi}{3} + 2k\pi, \frac{2\pi}{3} + 2k\pi
  \frac{x}{2} = \frac{y-1}{3} = z ¦ \frac{x}{4} = \frac{y-1}{6} = \frac{z}{2}
  x_1 = 4, y_1 = 0; x_2 = 1, y_2 = 3 ¦ (1, 3), (4, 0)
  A_1(2, 0), A_2(0, 5) ¦ (2, 0), (0, 5)
  y = 3x + 1 \text{ (or } 3x - y + 1 = 0) ¦ y - 3x = 1
  (3; 1,5) ¦ (3, \frac32)
  \sqrt2/2 \approx 0,707 ¦ 1/\sqrt{2}
  \text{all odd } n ¦ n \equiv 1 \pmod{2}
  n \text{ is even} ¦ n = 2k
  **31** ¦ 31
  \text{at most } 9 ¦ 9 ¦ What is the largest number of kings that fit?
  \text{at least } 9 ¦ 9 ¦ What is the least number of moves?
  2 \text{ hours } 10 \text{ minutes} ¦ 130 ¦ How many minutes does it take?
  3:05:20 ¦ 3 \text{ hours } 5 \text{ minutes } 20 \text{ seconds}
  3 \text{ h } 16\frac{4}{11} \text{ min} ¦ 3:16\frac{4}{11}
  \text{5 o'clock} ¦ 5:00
  2 ¦ \text{twice}
  \text{4 times larger} ¦ 4
  \text{the second quadrant} ¦ \text{II}
  \text{acute or right triangle} ¦ \text{right or acute}
  The series converges to 3. ¦ 3
  A_6^2 ¦ 30
  No such triangle exists. ¦ \text{No} ¦ Does there exist a triangle with these sides?
  \frac{\partial u}{\partial y} = x^3 ¦ x^3
`);

const ROUNDED = rows(String.raw`
  \frac{200}{7} ¦ 28.57
  28.57 ¦ \frac{200}{7}
  0.67 ¦ \frac23
  \sqrt{3} ¦ 1.732
  12\pi ¦ 37.7
  14.29\% ¦ \frac17
  4.567 ¦ 4.57
  6.02 \times 10^{23} ¦ 6.022 \times 10^{23}
  (1.41, 2) ¦ (\sqrt2, 2)
  2.4 ¦ 2.43 ¦ Round to the nearest tenth.
  \frac23 \text{ or approximately } 0.667 ¦ 0.6667
`);

const NOT_CORRECT = rows(String.raw`
  5 ¦ -5
  5 ¦ 5!
  5 ¦ 5x
  5 ¦ 5\pi
  5 ¦ 5i
  5 ¦ 5 \text{ million}
  5 ¦ 5 \text{ squared}
  5 ¦ 5 \text{ or more}
  5 ¦ \text{at least } 5
  5 ¦ \text{not } 5
  5 ¦ x > 5
  5 ¦ x \neq 5
  5 ¦ \pm 5
  5 ¦ 5, 6
  5 ¦ 5 \text{ or } 6
  5 ¦ 5 \text{ (or 6)}
  5 ¦ 5 \text{ if } n \text{ is odd}
  5 ¦ 5 \text{ for odd } n, 6 \text{ for even } n
  5 ¦ 5.04
  5.0 ¦ 5.04
  5 ¦ 4.9999999999999999999999
  5 ¦ x^2 + y^2 = 5
  5 ¦ \text{all multiples of } 5
  5 ¦ 5 \text{ cm} ¦ A rod is 200 cm long. Find the length in meters.
  All integers greater than 5 ¦ 5
  x + y = 5 ¦ 5
  x = 5 ¦ y = 5
  0 ¦ 10^{-80}
  0 ¦ e^{-200}
  1 ¦ \cos(10^{-40})
  1 ¦ \tanh 200
  10^{60} + \sqrt2 ¦ 10^{60} + \sqrt3
  2^{1000000} ¦ 2^{1000000} + 1
  262537412640768744 ¦ e^{\pi\sqrt{163}}
  9007199254740993 ¦ 9007199254740992
  \pi ¦ \frac{22}{7}
  \frac13 ¦ 0.3
  \frac13 ¦ 0.334
  0.25 ¦ 0.253
  2.5 ¦ 2.53
  2.5 ¦ \frac{33}{13}
  7.25 ¦ 7.26
  123456 ¦ 1.23 \times 10^5
  19.99 ¦ 20
  \sqrt3 ¦ 1.732 ¦ Give the exact value.
  4.567 ¦ 4.57 ¦ Round to three decimal places.
  0.4 ¦ 0.4\%
  40 ¦ 0.4
  40\% ¦ 0.4\%
  2 \text{ m} ¦ 2 \text{ ft}
  2 \text{ cm}^2 ¦ 2 \text{ cm}
  2 \text{ cats} ¦ 2 \text{ dogs}
  \$2 ¦ 2 \text{ cents}
  11_2 ¦ 11_3
  11_2 ¦ 3
  3:4 ¦ 4:3
  1:15 ¦ 2:30
  5:20 \text{ p.m.} ¦ 5:20 \text{ a.m.}
  x ¦ |x|
  x ¦ \sqrt{x^2}
  2x ¦ 2y
  2n ¦ 2m ¦ A board is $m \times n$.
  f(1) + f(2) ¦ f(3)
  2^n + (-1)^n ¦ 2^n + 1
  \binom{n}{k} ¦ \binom{n}{k+1}
  \lfloor n/7 \rfloor ¦ \lfloor (n+1)/7 \rfloor
  \lfloor n/2023 \rfloor ¦ \lfloor (n-1)/2023 \rfloor
  \frac{x^3}{3} + C ¦ \frac{x^3}{2} + C
  x = 2k\pi ¦ x = k\pi
  x = \frac{\pi}{2} + 2k\pi ¦ x = -\frac{\pi}{2} + 2k\pi
  x + y < 2 ¦ x + y \le 2
  x + y < 2 ¦ -x - y < -2
  x^2 + y^2 = 1 ¦ x^2 + y^2 = 2
  y^2 = 4x \text{ with } x > 1 ¦ y^2 = 4x
  n \equiv 1 \pmod 4 ¦ n \equiv 1 \pmod 8
  [1, 2) ¦ (1, 2]
  [1, 2] ¦ 1, 2
  (1, 2) ¦ \{1, 2\}
  1, 2 ¦ 1 < x < 2
  (1, 2) ¦ x = 1, x = 2
  (1, 2) ¦ x = 1, y = 2, z = 3
  1 < x < 2 ¦ 1, 2
  1 < x < 2 ¦ x = 1, y = 2
  (1, 2) ¦ y = 1, x = 2
  x = 1, y = 2 ¦ x = 2, y = 1
  x = 1, y = 2 ¦ 2, 1
  \text{maximum } 4, \text{ minimum } 1 ¦ \text{maximum } 1, \text{ minimum } 4
  1, 1, 2 ¦ 1, 2, 2
  1, 2, 3 ¦ 3, 2, 1 ¦ List them in increasing order.
  \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} ¦ \begin{pmatrix} 1 & 3 \\ 2 & 4 \end{pmatrix}
  \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} ¦ \begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix}
  \begin{pmatrix} 1 \\ 2 \end{pmatrix} ¦ 1 < x < 2
  BCA ¦ ABC
  \text{listen} ¦ \text{silent}
  C ¦ A, C
  C ¦ 12 ¦ How many? (A) 10 (B) 12 (C) 14 (D) 16
  \textbf{(C)}\ 14 ¦ (C) 15
  Maria loses the game. ¦ Maria
  \text{odd} ¦ \text{neither odd nor even}
  \text{odd primes} ¦ \text{odd}
  \text{right isosceles triangle} ¦ \text{isosceles}
  \text{not possible} ¦ \text{possible}
  No integer greater than 3 works. ¦ No
  |xy| ¦ xy
  |a + c| ¦ |a| + |c|
  |x + 20| ¦ x + 20
  \ln |x| ¦ \ln x
  \sqrt{a^2} ¦ a
  5 ¦ 5 \text{ millions}
  5 ¦ 5 \text{ fails}
  5 ¦ 5 \text{ (also } -5)
  5 ¦ 5 \text{ with remainder } 2
  5 ¦ \text{all except}: 5
  5 ¦ \text{Lower bound}: 5
  2 m ¦ 2 ¦ Find the number of moves in terms of $m$.
  5 \text{ meV} ¦ 5 \text{ MeV}
  5 \text{ km north} ¦ 5 \text{ m north}
  5 \text{ red balls} ¦ 5 \text{ blue balls} ¦ A bag has red and blue balls.
  5 \text{ units}^2 ¦ 5 \text{ cm}^3
  4\% \text{ loss} ¦ \text{a gain of } 4\%
  0.5\% ¦ 0.5 ¦ What is the probability?
  12 \text{ boys}, 18 \text{ girls} ¦ \text{Boys: } 18, \text{ Girls: } 12
  \text{men}: 3, \text{women}: 4 ¦ \text{women}: 3, \text{men}: 4
  2k \text{ for integers } k ¦ 2k \text{ for real } k
  x = k\pi, k \in \mathbb{Z} ¦ x = k\pi, k \in \mathbb{N}
  x = k\pi ¦ x = k\pi \text{ for odd } k
  f(x) = cx, c > 0 ¦ f(x) = cx, c \ge 0
  f(x) = cx, c > 0 ¦ f(x) = cx
  x > 2 ¦ x > 2, x \in \mathbb{Z}
  (1, 2) ¦ 1 \text{ or } 2
  (1, 2) ¦ 1, 2 ¦ Solve the inequality.
  1, 2 ¦ (1, 2) ¦ Find the roots.
  a > b > c ¦ a, b, c ¦ Order them from smallest to largest.
  3:45 ¦ \frac{1}{15} ¦ At what time do they meet?
  \sqrt2 \approx 1.4 ¦ \frac{10}{7} \approx 1.4
  22 ¦ 7\pi
  \text{yes} ¦ \text{yes, only if n is even}
  \text{Maria} ¦ \text{Maria will fail}
  \text{converges} ¦ \text{fails to converge}
  B ¦ (B) is wrong
  199.99 ¦ 200 ¦ A lamp costs $199.99. What is paid?
  11.9988 ¦ 12 ¦ How many seconds does the train take?
  |x - 50000| ¦ 50000 - x
  |0.0001x - 1| ¦ 1 - 0.0001x
  |x/200 + 300| ¦ x/200 + 300
  |x + 10^6| ¦ x + 10^6
  11.96 ¦ 12 ¦ How many seconds does the train take?
  12 ¦ 11.9988 ¦ How many seconds does the train take?
  1, 2, 4; 4, 2, 1 ¦ (1, 4, 2), (4, 2, 1)
  \{3, -1, 2\} ¦ (3, -1, 2)
  \text{For all } x > 0, x^2 > 0 ¦ \exists x > 0, x^2 > 0
  \text{The first player} ¦ \text{Player 2}
  (1, p) ¦ (1, p) \text{ for any prime } p
  2k\pi \pm \frac{\pi}{4} ¦ \frac{\pi}{4} + k\pi
  2k\pi \pm \frac{\pi}{4} ¦ \frac{\pi}{4} + 2k\pi
  (-1)^k \frac{\pi}{3} + k\pi ¦ \pm\frac{\pi}{3} + 2k\pi
  k\pi ¦ k^2\pi
  k\pi ¦ |k|\pi
  x = k\pi, y = \frac{\pi}{2} + k\pi ¦ x = \frac{k\pi}{2}
  \frac{x}{2} = \frac{y-1}{3} = z ¦ \frac{x}{4} = \frac{y-1}{6} = z
  x_1 = 4, y_1 = 0; x_2 = 1, y_2 = 3 ¦ (3, 1), (0, 4)
  y = 3x + 1 \text{ or } y = 3x - 1 ¦ y - 3x = 1
  \text{at least } 9 ¦ 9 ¦ What is the largest number of kings that fit?
  2 \text{ hours } 10 \text{ minutes} ¦ 130 ¦ How many hours does it take?
  \text{the second quadrant} ¦ \text{III}
  \text{isosceles or right triangle} ¦ \text{isosceles right triangle}
  A_6^2 ¦ 15
  \text{all odd } n ¦ n \equiv 0 \pmod{2}
  \text{odd primes} ¦ 2k + 1
  \frac{\sqrt{(a-b)^2 + 1}}{c} ¦ \frac{\sqrt{a^2 + b^2 + 1}}{c}
  \pi x + x^9 ¦ \pi x
`);

describe("grade", () => {
  for (const [match, table] of Object.entries({ exact: EXACT, convention: CONVENTION, rounded: ROUNDED })) {
    it.each(table)(`${match}: %s against %s`, (reference, answer, problem) => {
      expect(grade(answer, reference, { problem })).toMatchObject({ verdict: "correct", match });
      expect(grade(`So we find $\\boxed{${answer}}$.`, reference, { problem }).verdict).toBe("correct");
      const strictly = grade(answer, reference, { problem, strict: true });
      expect(strictly.verdict).toBe(match === "exact" ? "correct" : "incorrect");
    });
  }

  it.each(NOT_CORRECT)("does not accept, for %s, %s", (reference, answer, problem) => {
    expect(grade(answer, reference, { problem })).toMatchObject({ match: null });
    expect(grade(`So we find $\\boxed{${answer}}$.`, reference, { problem }).verdict).not.toBe("correct");
    expect(grade(`The answer is ${answer}.`, reference, { problem }).verdict).not.toBe("correct");
  });

  it("says what it read and which convention it used", () => {
    expect(grade("That makes \\boxed{12 \\text{ cm}}.", "12")).toEqual({
      verdict: "correct",
      match: "convention",
      explanation: "The unit is left out on one side.",
      answer: "12 \\text{ cm}",
    });
  });

  it("is undecided about prose and about values it cannot reach", () => {
    expect(grade("\\text{fold along a diagonal}", "Cut the square in two.").verdict).toBe("undecided");
    expect(grade("9^{9^{9^{9}}}", "7").verdict).toBe("undecided");
    expect(grade("7", "").verdict).toBe("undecided");
  });

  it("tells polynomials apart whose values overflow at some points", () => {
    expect(grade("(((((((x+1)^9)^9)^9)^9)^9)^9)^9", "x").verdict).toBe("incorrect");
  });

  it("takes alternatives as an answer only where the reference has several values", () => {
    expect(grade("The answer is 3 or 8.", "8, 3").verdict).toBe("correct");
    expect(grade("The answer is 3 or 8.", "8")).toMatchObject({ verdict: "incorrect", answer: null });
  });

  it("reads a worked solution as the reference", () => {
    expect(grade("1200", "She has 40 * 30 = <<40*30=1200>>1200 beads.\n#### 1,200").verdict).toBe("correct");
    expect(grade("0.5", "Halving 1 gives $\\boxed{\\frac12}$, as in step 2.").verdict).toBe("correct");
  });
});
