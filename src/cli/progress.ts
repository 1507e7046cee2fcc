/** Passes rows through, counting them on a progress bar when stderr is a terminal. */
export async function* withProgress<T>(rows: AsyncIterable<T>, label: string, total?: number): AsyncGenerator<T> {
  if (!process.stderr.isTTY) return yield* rows;
  const { SingleBar, Presets } = (await import("cli-progress")).default;
  const format =
    total === undefined ? "{value} rows, {duration_formatted}" : "{bar} {value}/{total}, {eta_formatted} left";
  const bar = new SingleBar(
    { format: `${label} ${format}`, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total ?? Number.MAX_SAFE_INTEGER, 0);
  try {
    for await (const row of rows) {
      bar.increment();
      yield row;
    }
  } finally {
    bar.stop();
  }
}

export function notify(message: string): void {
  process.stderr.write(`${message}\n`);
}
