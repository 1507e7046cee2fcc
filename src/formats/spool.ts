import { type Extent, ScratchFile } from "./scratch-file.js";

const BLOCK_SIZE = 32 * 1024;

/** A queue of lines that moves to disk a block at a time. It holds bytes, since a slice of a string keeps it all alive. */
export class Spool {
  readonly #blocks: Extent[] = [];
  readonly #tail = Buffer.allocUnsafe(BLOCK_SIZE);
  #used = 0;

  constructor(private readonly file: ScratchFile) {}

  async add(line: string): Promise<void> {
    const bytes = Buffer.from(`${line}\n`);
    if (this.#used + bytes.length <= BLOCK_SIZE) {
      this.#used += bytes.copy(this.#tail, this.#used);
      return;
    }
    this.#blocks.push(await this.file.append(Buffer.concat([this.#tail.subarray(0, this.#used), bytes])));
    this.#used = 0;
  }

  async *lines(): AsyncGenerator<string> {
    for (const extent of [...this.#blocks, undefined]) {
      const block = extent ? await this.file.read(extent) : this.#tail.subarray(0, this.#used);
      for (let start = 0; start < block.length; ) {
        const end = block.indexOf(10, start);
        yield block.toString("utf8", start, end);
        start = end + 1;
      }
    }
  }
}

/** Rows that wait to be read back once, in bounded memory. */
export class HeldRows<Row extends object> {
  count = 0;
  readonly #file = new ScratchFile();
  readonly #spool = new Spool(this.#file);

  add(row: Row): Promise<void> {
    this.count++;
    return this.#spool.add(JSON.stringify(row));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Row> {
    for await (const line of this.#spool.lines()) yield JSON.parse(line);
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}
