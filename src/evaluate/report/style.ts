export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #1b1f27; --muted: #596273; --line: #dfe3ea; --tint: #eaf1fd;
  --combined: #1f62d0; --votes: #b86a00; --formal: #0c8570; --bar: #8db3ee; --wrong: #c0302b; --right: #17753a;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101319; --card: #191d26; --ink: #e6e9ef; --muted: #9ba5b7; --line: #2d3442; --tint: #1e2c45;
    --combined: #74a9ff; --votes: #f0ad4e; --formal: #45c9ae; --bar: #3f6db5; --wrong: #ff8a80; --right: #6fd391;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1120px; margin: auto; padding: 24px clamp(10px, 3vw, 28px) 48px; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 26px; }
h2 { margin: 0; font-size: 17px; }
h3 { margin: 0 0 8px; font-size: 15px; }
p { margin: 4px 0 10px; }
.muted { color: var(--muted); font-size: 13px; font-weight: 400; }
.verdict { margin: 14px 0 0; font-size: 17px; }
.grid { display: grid; gap: 14px; margin-top: 14px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr)); }
.card { min-width: 0; padding: 14px 16px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.card svg.plot { width: 100%; max-width: 560px; margin: auto; font: 12px system-ui, sans-serif; }
.legend { margin-bottom: 8px; display: flex; flex-wrap: wrap; gap: 0 16px; font-size: 13px; font-weight: 600; }
.scroll, .problem, .answer, .reference { overflow: auto hidden; contain: paint; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 4px 8px; border-bottom: 1px solid var(--line); text-align: right; font-weight: 400; }
thead th { color: var(--muted); font-size: 13px; }
th:first-child { text-align: left; }
#selectors tbody tr:last-child > * { background: var(--tint); font-weight: 600; }
summary { cursor: pointer; }
#errors { margin-top: 28px; }
.problem { white-space: pre-line; padding: 2px 0; }
.reference, .answer { padding: 4px 0; }
.katex { font-size: 1.1em; }
article.grid { column-gap: 28px; }
ul { margin: 0; padding: 0; list-style: none; }
li { padding: 3px 0; }
li + li { border-top: 1px solid var(--line); }
.class { display: flex; flex-wrap: wrap; gap: 0 8px; align-items: center; }
.class > .muted { margin-left: auto; }
.tag { padding: 0 7px; border: 1px solid; border-radius: 9px; font-size: 12px; }
.wrong { color: var(--wrong); }
.right { color: var(--right); }
pre { margin: 2px 0 6px; padding: 8px; border-radius: 6px; background: var(--page); font-size: 12px; white-space: pre-wrap; }
@media (max-width: 500px) {
  .card { padding: 12px 10px; }
  .card svg.plot { font-size: 14px; }
  table, thead th { font-size: 12px; white-space: normal; overflow-wrap: normal; }
  th, td { padding: 4px 3px; }
  td { white-space: nowrap; }
}
`;
