import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { many, observe } from "../certify/rows.js";
import { covcal, scratch } from "../support/cli.js";
import { findProgram } from "../support/programs.js";
import { mixedRows } from "./rows.js";

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

let browser: Browser;
beforeAll(async () => {
  const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
  browser = await chromium.launch({ executablePath, args: [...QUIET, "--no-first-run", "--disable-sync"] });
}, 60_000);
afterAll(() => browser?.close());

async function open(rows, flags = [], options = {}) {
  const { write, path } = scratch();
  const run = await covcal(["evaluate", write("rows.jsonl", rows), "--html", path("report.html"), ...flags]);
  expect(run).toMatchObject({ exitCode: 0, stderr: "" });
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const url = pathToFileURL(path("report.html")).href;
  const noise = [];
  page.on("request", (request) => request.url() === url || noise.push(request.url()));
  page.on("console", (message) => noise.push(message.text()));
  await page.goto(url);
  await page.evaluate(() => document.fonts.ready);
  return { page, noise };
}

const mistaken = (problem, fields = {}) => observe([[8]], { id: "mistake", reference: "99", problem, ...fields });

it("draws the plots and typesets math, with no script and no request", async () => {
  const problem = "Pens cost $5 and $6. Find $\\frac{x}{2}$ if \\[x^2 = 4.\\] [asy]dot((0,0));[/asy] Is $☃é€$ one?";
  const { page, noise } = await open([...mixedRows(), mistaken(problem)], ["--epsilon", "0.1"]);
  expect(await page.locator("svg.plot").count()).toBe(5);
  expect(await page.locator("#curve svg").textContent()).toContain("certified");
  expect(await page.locator("#selectors tbody tr").count()).toBe(12);
  expect(await page.locator(".problem annotation").allTextContents()).toEqual(["\\frac{x}{2}", "x^2 = 4.", "☃é€"]);
  expect(await page.locator(".problem").innerText()).toContain("Pens cost $5 and $6.");
  expect(await page.locator(".problem pre").isVisible()).toBe(false);
  expect(await page.evaluate(() => [...document.fonts].some(({ status }) => status === "loaded"))).toBe(true);
  expect(await page.locator("script").count()).toBe(0);
  expect(noise).toEqual([]);
});

it("keeps text from the data as text", async () => {
  const markup = (name) => `</pre></td>"'><img src=${name}><script>document.title="${name}"</script>&amp;`;
  const [id, problem, reference, answer, statement, proof, lemmas, setAside, field, value] = [..."abcdefghij"].map(
    markup,
  );
  const tex = [
    "\\href{page.html}{x}",
    "\\includegraphics{picture.png}",
    "\\htmlId{planted}{x}",
    "\\text{<img src=k>}",
    "\\unknown{<img src=l>}",
    "\\message{noise}",
    "\\begin{alignedat}{999999999}x\\end{alignedat}",
  ];
  const row = mistaken(`${problem} ${tex.map((each) => `$${each}$`).join(" ")} [asy]${markup("m")}[/asy]`, {
    id,
    reference,
    [field]: value,
    classes: [{ answer, weight: 8, status: "proved", statement, proof, lemmas, setAside, correct: false }],
  });
  const { page, noise } = await open([...many(99, [[8]]), row], ["--by", field]);
  const text = await page.locator("main").textContent();
  for (const each of [id, problem, reference, answer, statement, proof, lemmas, setAside, field, markup("m")]) {
    expect(text).toContain(each);
  }
  expect(text).toContain(value.slice(0, 40));
  expect(await page.locator("script, img, mglyph, [href], #planted").count()).toBe(0);
  expect(await page.title()).toBe("covcal evaluation");
  expect(noise).toEqual([]);
});

it("follows the colour scheme, and fits a narrow screen", async () => {
  const wide = mistaken(`${"w".repeat(300)} \\[${"\\frac{x}{2}".repeat(80)}\\]`);
  const { page } = await open([...mixedRows(), wide], ["--epsilon", "0.1"], { viewport: { width: 375, height: 700 } });
  const contrastIn = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    return page.evaluate(() => {
      const red = (colour) => Number(colour.match(/\d+/)[0]);
      const style = (selector) => getComputedStyle(document.querySelector(selector));
      return red(style(".card").backgroundColor) - red(style("svg.plot text").fill);
    });
  };
  expect(await contrastIn("light")).toBeGreaterThan(150);
  expect(await contrastIn("dark")).toBeLessThan(-150);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

it("marks no point when nothing is certified, and lists the surest errors", async () => {
  const { page, noise } = await open([...many(5, [[8]]), mistaken("Add.")]);
  expect(await page.locator(".verdict").textContent()).toContain("Not certified");
  expect(await page.locator("#curve svg").textContent()).not.toContain("certified");
  expect(await page.locator("#errors h2").textContent()).toBe("Surest errors");
  expect(await page.locator("#errors article").count()).toBe(1);
  expect(noise).toEqual([]);
});
