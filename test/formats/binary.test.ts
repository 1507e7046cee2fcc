import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { inspectSample, refusal, rowsIn, valuesIn, zip } from "./support.js";

const zstdText =
  '{"id":1,"epoch":1,"input":"Six times seven?","target":"42","messages":[],"output":{"completion":"It is 42, 42, 42, 42, 42, 42, 42, 42."},"scores":{"match":{"value":NaN}}}';
/** The text above, packed by libzstd. */
const zstdPacked = Buffer.from(
  "KLUv/QRYvQMAUogaHHC1bQOO1tP6aSJk683qFEIO7t7G+MuRpkRVPSXvPeMYeW3JWe7yCOqT7vKsykJ8fA8gURhe04Tn1drWhKWF7rqt48GQZz0Os6bjieL51kM5ffxA6aJsWNO2CdjC892YWgQtpkdBHmDvAgMA7MLQrWTvVZSGMR36",
  "base64",
);

describe("an Inspect .eval log", () => {
  const member = (id, epoch, reply) => ({
    name: `samples/${id}_epoch_${epoch}.json`,
    text: JSON.stringify(inspectSample(id, epoch, reply)),
  });

  test("gives epochs in order, and the later of two entries for one sample", async () => {
    const log = zip([
      { name: "header.json", text: "{}" },
      member(10, 1, "20"),
      member(2, 10, "c"),
      member(2, 2, "a"),
      member(2, 2, "b"),
    ]);
    expect(await valuesIn("a.eval", log)).toEqual([
      { id: 2, problem: "Double 2.", reference: "4", candidates: ["b", "c"] },
      { id: 10, problem: "Double 10.", reference: "20", candidates: ["20"] },
    ]);
  });

  test("may be packed with zstd, and hold NaN", async () => {
    const log = zip([{ name: "samples/1_epoch_1.json", text: zstdText, packed: zstdPacked, method: 93 }]);
    expect(await rowsIn("a.eval", log)).toMatchObject([
      { value: { candidates: ["It is 42, 42, 42, 42, 42, 42, 42, 42."] }, harnessScores: [null] },
    ]);
  });

  const one = member(1, 1, "2");
  test.each([
    ["a wrong checksum", zip([{ ...one, crc: 1 }]), /^a.eval, samples\/1_epoch_1.json: damaged/],
    ["a member larger than it says", zip([{ ...one, text: " ".repeat(1e7), size: 100 }]), /damaged/],
    [
      "a zstd member larger than it says",
      zip([{ ...one, text: zstdText, packed: zstdPacked, method: 93, size: 9 }]),
      /damaged/,
    ],
    ["a huge member", zip([{ ...one, size: 2e9 }]), /larger than the limit of 100 MB/],
    ["a bomb of many members", zip([1, 2, 3].map((id) => ({ ...member(id, 1, ""), size: 9e7 }))), /600 times its size/],
    ["a cut-off file", zip([one]).subarray(0, 100), /^a.eval: damaged or cut-off zip/],
    ["a workbook", zip([{ name: "xl/workbook.xml", text: "" }]), /Save a workbook as CSV/],
  ])("is refused for %s", async (_title, content, message) => {
    expect(await refusal("a.eval", content)).toMatch(message);
  });
});

describe("Parquet", () => {
  const file = Buffer.from(
    parquetWriteBuffer({
      rowGroupSize: 2,
      columnData: [
        { name: "id", data: [1n, 2n, 9007199254740993n], type: "INT64" },
        { name: "question", data: ["p", "q", "é"], type: "STRING" },
        { name: "answer", data: [0.5, 18, null], type: "DOUBLE" },
        { name: "responses", data: [["1/2", "2"], [], ["3"]], type: "JSON" },
      ],
    }),
  );

  test.each([
    ["a.parquet", file],
    ["a.parquet.gz", gzipSync(file)],
  ])("%s keeps its rows across groups, and its long ids", async (name, content) => {
    expect(await valuesIn(name, content)).toEqual([
      { id: 1, problem: "p", reference: "0.5", candidates: ["1/2", "2"] },
      { id: 2, problem: "q", reference: "18", candidates: [] },
      { id: "9007199254740993", problem: "é", candidates: ["3"] },
    ]);
  });

  test("is stopped when a page claims far more values than the index does", async () => {
    const columnData = [{ name: "response", data: Array(20).fill("1"), nullable: false }];
    const lying = Buffer.from(parquetWriteBuffer({ codec: "UNCOMPRESSED", columnData }));
    // In place of the page after the dictionary: a header for 33 million values, which take no bytes.
    lying.write("1500150215022c15feffff1f151015061506000000", 22, "hex");
    expect(await refusal("a.parquet", lying)).toMatch(/far more time or memory/);
  });

  test("is refused when cut off", async () => {
    expect(await refusal("a.parquet", file.subarray(0, -9))).toMatch(/^a.parquet: damaged or cut-off Parquet/);
  });
});
