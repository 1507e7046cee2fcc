/** Reads lines of `left ¦ right ¦ problem?`, where ⏎ is a line break. */
export function rows(table: string): string[][] {
  return table
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => line.split("¦").map((cell) => cell.trim().replaceAll("⏎", "\n")));
}
