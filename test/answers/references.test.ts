import { expect, it } from "vitest";
import { grade } from "../../src/answers/index.js";
import { rows } from "./forms.js";

// References as data sets store them, with their delimiters, prose and units: reference ¦ answer ¦ problem.
const SAME = rows(String.raw`
  $(x, y)=(1,2),(3,4)$ ¦ (3,4), (1,2)
  $n=1$ or $n=3$ ¦ \{1, 3\}
  $x=1, x=-2$, and $x=4$ ¦ -2, 1, 4
  $f(x)=x$, $f(x)=-x$ ¦ f(x) = \pm x
  $f(x)=-1$,$f(x)=x+1$ ¦ f(n) = n+1 \text{ for all } n, \text{ or } f(n) = -1 \text{ for all } n
  $f(x)=-1$,$f(x)=x+1$ ¦ f(x) = -1 \quad \text{or} \quad f(x) = x + 1 \quad \forall x \in \mathbb{Z}
  $f(x)=c x$ ¦ f(x) = kx \text{ for some } k \in \mathbb{R}
  $2^{n}-1$ ¦ a_n = 2^n - 1 \text{ for } n \ge 1
  $\left\lceil\frac{n}{2}\right\rceil+1$ ¦ \left\lfloor \dfrac{n+3}{2} \right\rfloor
  12,24 ¦ 24 \text{ cm and } 12 \text{ cm}
  5,12 ¦ \text{Width} = 5 \text{ cm}, \text{ Length} = 12 \text{ cm}
  5,12 ¦ \text{Width: } 5, \text{Length: } 12
  5,12 ¦ x_1 = 12,\ x_2 = 5
  5,12 ¦ (5, 12)
  30,60,90 ¦ \angle A = 30^\circ, \angle B = 60^\circ, \angle C = 90^\circ
  $2 \sqrt{3}, 4$ ¦ AB = 4, BC = 2\sqrt3
  $(1,2)$ ¦ \text{The point is } (1, 2)
  $y=-\frac{1}{2} x+3$ ¦ x + 2y - 6 = 0
  $y=-\frac{1}{2} x+3$ ¦ -0.5x + 3
  x+2y-6=0 ¦ \frac{x}{6} + \frac{y}{3} = 1
  y=\frac{2}{x} ¦ xy = 2
  $(-\infty,-2) \cup(0, \infty)$ ¦ x < -2 \text{ or } x > 0
  $(-\infty,-2) \cup(0, \infty)$ ¦ k < -2, k > 0
  \{x|x\leq -1\text{或}x\geq 3\} ¦ (-\infty, -1] \cup [3, \infty)
  \{x \mid 0<x<2, x\neq 1\} ¦ (0,1)\cup(1,2)
  \{a|a>1\} ¦ a > 1
  \left\{ x\left| x>1 \right. \right\} ¦ (1, \infty)
  {x|x>1} ¦ (1, \infty)
  \{x|x=k\pi+\frac{\pi}{4}, k\in Z\} ¦ x = \frac{\pi}{4} + k\pi
  [k\pi- \dfrac{π}{12},k\pi+ \dfrac{5π}{12}],k∈Z ¦ \left[ -\frac{\pi}{12} + k\pi, \frac{5\pi}{12} + k\pi \right] \text{ for } k \in \mathbb{Z}
  m<-1或m>2 ¦ (-\infty,-1)\cup(2,\infty)
  a∈(0，1] ¦ 0 < a \le 1
  (0;1] ¦ (0, 1]
  (1, +∞)． ¦ x>1
  e^{2}-1 ¦ \mathrm{e}^2 - 1
  \dfrac {\sqrt {3}}{3} ¦ 0.577
  0.577 ¦ \frac{1}{\sqrt3}
  0.58 ¦ \frac{1}{\sqrt3}
  0.45 ¦ \frac{5}{11}
  0.17 ¦ \frac16
  16.7 ¦ \frac{50}{3}
  33.33 ¦ 33\frac13\%
  66.67\% ¦ 66.7\%
  3.14 ¦ \pi
  78.5 ¦ 25\pi
  12.5 ¦ 12.50 \text{ hours}
  2.5 km/h ¦ \frac52
  2.5 \, \text{m/s}^2 ¦ 2.5
  36 \mathrm{~km} / \mathrm{h} ¦ 36
  20^{\circ} \mathrm{C} ¦ 20
  20℃ ¦ 20^\circ C
  4\pi \text{ cm}^2 ¦ 4\pi
  18cm^2 ¦ 18
  18 cm² ¦ 18
  60 \text{ 千米} ¦ 60
  Rs. 500 ¦ 500
  Rs 500 ¦ 500
  500 rubles ¦ 500
  25 years old ¦ 25
  3 times ¦ 3
  10% increase ¦ 10\%
  10\% ¦ \text{increases by } 10\%
  5 hours and 30 minutes ¦ 5.5
  10:30 ¦ 10:30 \text{ AM}
  10 a.m. ¦ 10:00
  2^{10}\cdot 3 ¦ 3072
  C_{10}^{3} ¦ 120
  C_n^2 ¦ \frac{n(n-1)}{2}
  \log_{2}3 ¦ \frac{\ln 3}{\ln 2}
  \lg 2 ¦ \log_{10} 2
  \log 2 ¦ \log_{10} 2
  -\frac{1}{2}\cos 2x + C ¦ \sin^2 x + C
  \ln|x| + C ¦ \ln \left| x \right| + c
  2\vec{a} - \vec{b} ¦ -\mathbf{b} + 2\mathbf{a}
  \overrightarrow{AB} + \overrightarrow{AC} ¦ \vec{AC}+\vec{AB}
  1+2i ¦ z = 1 + 2\mathrm{i}
  \exists x \in \mathbb{R}, x^2 + 1 \leq 0 ¦ \exists x \in \mathbb{R} \text{ such that } x^2 + 1 \le 0
  ∃x_0∈R, x_0^2+1≤0 ¦ \exists x \in \mathbb{R},\ x^2 + 1 \leq 0
  \text{the second quadrant} ¦ \text{Second}
  fourth ¦ 4
  3rd ¦ \text{third}
  \text{Sufficient but not necessary condition} ¦ \text{sufficient but not necessary}
  \text{The first player wins} ¦ \text{First player}
  The first player has a winning strategy. ¦ \text{First}
  \text{It is impossible} ¦ \text{No}
  \text{Yes, it is possible.} ¦ \text{Yes}
  \text{No such } n \text{ exists} ¦ \text{No solution}
  No solutions ¦ \varnothing
  infinitely many ¦ \infty
  \text{All even } n ¦ n \text{ is even}
  \text{all odd integers} ¦ \text{odd } n
  n \text{ is prime} ¦ \text{all primes}
  \text{All positive integers } n ¦ \text{all positive integers}
  \text{right triangle} ¦ \text{Right-angled triangle}
  > ¦ >
  a > b ¦ b < a
  a<c<b ¦ b>c>a
  -\frac{1}{2} \text{ or } 2 ¦ 2, -0.5
  \pm 2 ¦ 2 \text{ or } -2
  3 \text{ or } 5 \text{ or } 7 ¦ \{3,5,7\}
  (1) 3; (2) 5 ¦ 3, 5
  a) 3; b) 5 ¦ 3, 5
  1:\sqrt{3} ¦ \frac{\sqrt3}{3}
  3 : 1 ¦ AB : CD = 3 : 1
  \frac{a}{b} = \frac{2}{3} ¦ \frac23
  \sin A = \frac35 ¦ 0.6
  \tan\alpha = 2 ¦ 2
  \cos\theta=\frac13 ¦ \frac13
  a+b=5 ¦ 5 ¦ Find the value of $a+b$.
  S_{\triangle ABC} = 6 ¦ 6
  P(A) = 0.5 ¦ \frac12
  P(X=2) = 0.5 ¦ \frac12
  E(X)=2 ¦ 2
  f'(x) = 2x ¦ 2x
  \frac{dy}{dx} = 2x ¦ 2x
  f^{-1}(x) = \sqrt{x} ¦ \sqrt x
  f(x)_{\max} = 3 ¦ 3
  y_{\min} = 3 ¦ 3
  \max = 3 ¦ 3
  |z| = 5 ¦ 5
  \lim_{n\to\infty} a_n = 2 ¦ 2
  \Delta x = 2 ¦ 2
  a_{n}=\begin{cases} 2, & n=1 \\ 2n-1, & n\geq 2 \end{cases} ¦ \begin{cases} 2 & \text{if } n = 1, \\ 2n - 1 & \text{if } n \geq 2. \end{cases}
  1\,000\,000 ¦ 10^6
  1.5 \times 10^{8} ¦ 150000000
  3.0 \times 10^8 \text{ m/s} ¦ 3 \times 10^8
  x \approx 2.47 ¦ 2.47
  \approx 2.47 ¦ 2.472
  (x-1)(x+2) ¦ (x+2)(x-1)
  2n \quad (n \in \mathbb{N}^*) ¦ 2n
  n^2 \ (n \geq 1) ¦ n^2
  x=2, y=3 ¦ \begin{pmatrix} 2 \\ 3 \end{pmatrix}
  2k+1, k \in \mathbb{Z} ¦ 2n+1 \text{ for integer } n
  k \in \{1, 2\} ¦ 1, 2
  (a,b) \in \{(1,2),(2,1)\} ¦ (1,2), (2,1)
  -\dfrac{1}{2}\leq a ¦ [-0.5, \infty)
  0 ¦ \text{zero}
  \frac{3}{4} ¦ 3 \text{ out of } 4
  1/2 ¦ \frac{1}{2}
  sqrt(2)*x**2/2 ¦ \frac{x^2}{\sqrt2}
  \textbf{(D)}\ \frac{1}{2} ¦ D
  D: 5 ¦ 5
  \text{A and C} ¦ AC
  January 5 ¦ \text{January 5th}
  \frac{\pi}{3} \text{ (or } 60^\circ) ¦ 60^\circ
  45^\circ \text{ or } 135^\circ ¦ \frac{\pi}{4}, \frac{3\pi}{4}
  2\sqrt2 ¦ \sqrt{8} \approx 2.83 \text{ units}
  12 ¦ \$12.00 \text{ per hour}
  -5 ¦ -\$5
  50.24 ¦ 16\pi ¦ Take π as 3.14.
  \frac12 a t^2 ¦ \frac12 at^2
  f(x) = c ¦ f(x) = k \text{ for some constant } k
  f(x) = c ¦ f(x) = a ¦ Find all $f$.
  f(n) = 2n ¦ 2x
`);

const DIFFERENT = rows(String.raw`
  12 ¦ 12 \text{ and } 13
  3 ¦ 3 \text{ and a half}
  3 ¦ 3 \text{ quarters of } 8
  2 ¦ 2 \text{ times } x
  10\% increase ¦ 10\% \text{ decrease}
  5 \text{ km north} ¦ 5 \text{ km south}
  10 ¦ 10 \text{ k}
  2 ¦ 2 \text{ root } 3
  7 ¦ 7 abc
  7 ¦ 7 xyz
  7 ¦ 7mn
  7 ¦ 7 pqr
  4 ¦ 4\text{i}
  2 ¦ 2 ax
  2 ¦ 2at
  2 ¦ 2an
  2 ¦ 2 mg ¦ A block of mass $m$ hangs, with gravity $g$.
  2 ¦ 2 h ¦ A cone has height $h$.
  2 ¦ 2 m ¦ Find it in terms of $m$.
  3 ¦ x = 3, y = 3
  3 ¦ 3, 3
  (1,2) ¦ (1,2), (2,1)
  x=1 ¦ x \ge 1
  f(x)=x ¦ f(x) = x \text{ or } f(x) = 0
  f(x)=x ¦ g(x) = x ¦ Find $f$ and $g$.
  f(x)=x+1 ¦ f(x) = x + c
  f(x) = cx ¦ f(x) = x
  f(x) = x + y ¦ f(x) = 2x
  1 ¦ \text{Case 1}
  2 ¦ \text{Step 2}
  5 ¦ \text{less than } 5
  5 ¦ \text{up to } 5
  5 ¦ \text{none of 5}
  0.5 ¦ 0,5,1
  1.2 ¦ 1, 2
  \frac12 ¦ 1:2:3
  100 ¦ 100!
  \sqrt{2} ¦ 1.41421357
  1000 ¦ 1.000
  1:2 ¦ 1, 2
  50\% ¦ 50^\circ
  30^\circ ¦ 30 \text{ radians}
  Yes ¦ Yes and no
  \{1,2\} ¦ \{\{1,2\}\}
  \{1\} ¦ \{\{1\}\}
  \emptyset ¦ \{\emptyset\}
  \emptyset ¦ 0
  A ¦ a + 0
  R ¦ r
  e ¦ E
  a \times b ¦ a + b
  \vec a \times \vec b ¦ \vec b \times \vec a
  \vec a \times \vec b ¦ \vec a \cdot \vec b
  \overrightarrow{AB} ¦ \overrightarrow{BA}
  A^{-1}B ¦ B A
  (1,2]\cup(3,4) ¦ (1,4)
  x \in \{1,2\} ¦ 1 \le x \le 2
  0 < x < 1 ¦ 0 < y < 1 ¦ Points $(x,y)$.
  x^2 + C ¦ x^2 + x + C
  y = \frac{2}{x} ¦ xy = 3
  \text{all even } n ¦ \text{all odd } n
  \text{all integers} ¦ \text{all positive integers}
  f(x) = c ¦ f(x) = x ¦ Find all $f$.
  f(x) = x ¦ f(x) = c ¦ Find all $f$.
  f(x) = x ¦ f(x) = c
  f(x) = x + 1 ¦ f(x) = c + 1 \text{ for some } c
  f(x) = x ¦ C
  f(x) = 2x ¦ f(x+1) = 2x
  \frac65 ¦ 1,2
  -2, 1 ¦ (-2, 1) ¦ Find all roots.
`);

it.each(SAME)("accepts, for %s, %s", (reference, answer, problem) => {
  expect(grade(answer, reference, { problem }).verdict).toBe("correct");
});

it.each(DIFFERENT)("does not accept, for %s, %s", (reference, answer, problem) => {
  expect(grade(answer, reference, { problem }).verdict).not.toBe("correct");
});
