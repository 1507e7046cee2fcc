import { Readable } from "node:stream";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl, { type Entry } from "yauzl";
import { InputError, messageOf } from "../../errors.js";
import { naturalOrder } from "../files.js";
import { checkExpansion, LIMITS, tooLarge } from "../limits.js";
import type { RandomAccess } from "../scratch-file.js";
import type { RawRow } from "../types.js";
import { printable } from "../values.js";
import { parseJson } from "./parse-json.js";
import { unzstd } from "./zstd.js";

/** By the zip format's number for each method. */
const UNPACKERS: Record<number, (packed: Buffer, size: number) => Uint8Array> = {
  0: (packed) => packed,
  8: (packed, size) => inflateRawSync(packed, { maxOutputLength: Math.max(1, size) }),
  93: unzstd,
};

type Member = Pick<
  Entry,
  "relativeOffsetOfLocalHeader" | "compressedSize" | "uncompressedSize" | "compressionMethod" | "crc32"
>;

class Reader extends yauzl.RandomAccessReader {
  constructor(private readonly bytes: RandomAccess) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const { bytes } = this;
    return Readable.from(
      (async function* () {
        yield await bytes.read({ start, length: end - start });
      })(),
    );
  }
}

/** Reads the samples of an Inspect `.eval` log, which is a zip with one JSON file for each sample and epoch. */
export async function* evalRows(bytes: RandomAccess, name: string): AsyncGenerator<RawRow> {
  const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(bytes), bytes.size, { autoClose: false });
  // A sample that was logged again replaces the earlier one.
  const members = new Map<string, Member>();
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    if (!/^samples\/.*\.json$/.test(entry.fileName)) continue;
    const { relativeOffsetOfLocalHeader, compressedSize, uncompressedSize, compressionMethod, crc32 } = entry;
    if (Math.max(compressedSize, uncompressedSize) > LIMITS.rowSize)
      throw tooLarge(`${name}, ${printable(entry.fileName)}`);
    members.set(entry.fileName, {
      relativeOffsetOfLocalHeader,
      compressedSize,
      uncompressedSize,
      compressionMethod,
      crc32,
    });
    unpacked += uncompressedSize;
    checkExpansion(name, { packed: bytes.size, unpacked });
  }
  if (members.size === 0) {
    throw new InputError(
      `${name}: a zip with no Inspect samples in it. Save a workbook as CSV; unpack an archive first.`,
    );
  }
  for (const [path, member] of [...members].sort(([a], [b]) => naturalOrder(a, b))) {
    const where = `${name}, ${printable(path)}`;
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(member as Entry, { minimal: true });
    const packed = await bytes.read({ start: fileDataStart, length: member.compressedSize });
    yield { value: parseJson(unpack(packed, member, where), where), where };
  }
}

function unpack(packed: Buffer, member: Member, where: string): string {
  const unpacker = UNPACKERS[member.compressionMethod];
  if (!unpacker) throw new InputError(`${where}: unknown compression method ${member.compressionMethod}.`);
  try {
    const content = unpacker(packed, member.uncompressedSize);
    if (crc32(content) !== member.crc32) throw new Error("its checksum is wrong");
    return new TextDecoder().decode(content);
  } catch (error) {
    throw new InputError(`${where}: damaged: ${messageOf(error)}.`, { cause: error });
  }
}
