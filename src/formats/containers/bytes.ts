import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { InputError } from "../../errors.js";
import { nameOf, STDIN } from "../files.js";
import { checkExpansion } from "../limits.js";
import { type RandomAccess, readExtent, ScratchFile } from "../scratch-file.js";

export interface Source {
  /** The first bytes, as Latin-1. */
  magic: string;
  chunks: AsyncIterable<Buffer>;
  /** Set when the bytes are those of a regular file, unchanged. */
  path?: string;
}

const CHUNK_SIZE = 64 * 1024;

/** Reads a stream until `enough` says so, and returns those chunks with a stream that starts from the top again. */
export async function peek<T>(
  chunks: AsyncIterable<T>,
  enough: (head: T[]) => boolean,
): Promise<{ head: T[]; chunks: AsyncIterable<T> }> {
  const iterator = chunks[Symbol.asyncIterator]();
  const head: T[] = [];
  while (!enough(head)) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
  }
  async function* again(): AsyncGenerator<T> {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, chunks: again() };
}

async function sourceOf(bytes: AsyncIterable<Buffer>): Promise<Source> {
  const { head, chunks } = await peek(bytes, (head) => Buffer.concat(head).length >= 4);
  return { magic: Buffer.concat(head).toString("latin1", 0, 4), chunks };
}

/** Opens a file or standard input, and undoes gzip. */
export async function openBytes(file: string): Promise<Source> {
  if (file === STDIN && process.stdin.isTTY)
    throw new InputError("Name an input file, or pipe rows to standard input.");
  const source = await sourceOf(file === STDIN ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_SIZE }));
  if (source.magic.startsWith("\x1f\x8b")) return sourceOf(gunzip(source.chunks, nameOf(file)));
  return file !== STDIN && (await stat(file)).isFile() ? { ...source, path: file } : source;
}

async function* gunzip(packed: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  const stream = (await import("node:zlib")).createGunzip({ chunkSize: CHUNK_SIZE });
  let unpacked = 0;
  // A failure destroys the stream, so it surfaces in the loop.
  for await (const chunk of pipeline(packed, stream, () => {})) {
    unpacked += chunk.length;
    checkExpansion(name, { packed: stream.bytesWritten, unpacked });
    yield chunk;
  }
}

/** Zip and Parquet keep their index at the end, so a pipe is first copied to disk. */
export async function randomAccess({ path, chunks }: Source): Promise<RandomAccess> {
  if (path !== undefined) {
    for await (const _ of chunks) break;
    const file = await open(path);
    const { size } = await file.stat();
    return { fd: file.fd, size, read: (extent) => readExtent(file, extent), close: () => file.close() };
  }
  const copy = new ScratchFile();
  try {
    for await (const chunk of chunks) await copy.append(chunk);
    return copy;
  } catch (error) {
    await copy.close();
    throw error;
  }
}

const BYTE_ORDER_MARKS = { "\xef\xbb\xbf": "utf-8", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" };

export async function* decode({ magic, chunks }: Source, name: string, encoding = "utf-8"): AsyncGenerator<string> {
  const label = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => magic.startsWith(mark))?.[1] ?? encoding;
  const decoder = new TextDecoder(label, { fatal: true });
  let line = 1;
  const decodeChunk = (chunk?: Buffer): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      // A chunk may begin inside a character, which is not the fault that we are after.
      const loose = new TextDecoder(label).decode(chunk);
      line += countLines(loose.slice(0, Math.max(0, loose.indexOf("\ufffd", line > 1 ? 3 : 0))));
      throw new InputError(
        `${name}, line ${line}: not valid ${label.toUpperCase()} text. ` +
          "Save the file as UTF-8, or name its encoding, as in --encoding windows-1252.",
      );
    }
  };
  for await (const chunk of chunks) {
    const text = decodeChunk(chunk);
    line += countLines(text);
    yield text;
  }
  yield decodeChunk();
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
