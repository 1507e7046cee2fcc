import { type FileHandle, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ServiceError } from "../errors.js";
import { reasonOf } from "./files.js";

export interface Extent {
  start: number;
  length: number;
}

/** Bytes that can be read in any order. */
export interface RandomAccess {
  fd: number;
  size: number;
  read(extent: Extent): Promise<Buffer>;
  close(): Promise<void>;
}

export async function readExtent(file: FileHandle, { start, length }: Extent): Promise<Buffer> {
  // Not from Node's shared pool, so that the result's ArrayBuffer holds these bytes alone.
  const buffer = Buffer.allocUnsafeSlow(length);
  for (let done = 0; done < length; ) {
    const { bytesRead } = await file.read(buffer, done, length - done, start + done);
    if (bytesRead === 0) throw new Error("unexpected end of file");
    done += bytesRead;
  }
  return buffer;
}

/** Room on disk, made on first use. The file loses its name at once, so not even SIGKILL leaves it behind. */
export class ScratchFile implements RandomAccess {
  fd = -1;
  size = 0;
  #file?: Promise<FileHandle>;

  async append(bytes: Uint8Array): Promise<Extent> {
    const extent = { start: this.size, length: bytes.length };
    this.size += bytes.length;
    try {
      await (await this.#open()).appendFile(bytes);
    } catch (error) {
      const message = `Cannot write a temporary file in ${tmpdir()}: ${reasonOf(error)}. Set TMPDIR to use another folder.`;
      throw new ServiceError(message, { cause: error });
    }
    return extent;
  }

  async read(extent: Extent): Promise<Buffer> {
    return readExtent(await this.#open(), extent);
  }

  async close(): Promise<void> {
    await (await this.#file?.catch(() => undefined))?.close();
  }

  #open(): Promise<FileHandle> {
    this.#file ??= (async () => {
      const path = join(tmpdir(), `covcal-${crypto.randomUUID()}`);
      const file = await open(path, "ax+", 0o600);
      await rm(path);
      this.fd = file.fd;
      return file;
    })();
    return this.#file;
  }
}
