import { crc32, deflateRawSync } from "node:zlib";
import { Zip } from "fflate";
import { expect } from "vitest";
import { InputError } from "../../src/errors.js";
import { readRows } from "../../src/formats/index.js";
import { scratch } from "../support/cli.js";

export async function collect(rows) {
  const all = [];
  for await (const row of rows) all.push(row);
  return all;
}

export const rowsIn = (name, content, options = {}) => collect(readRows([scratch().write(name, content)], options));

export const valuesIn = async (name, content, options = {}) =>
  (await rowsIn(name, content, options)).map(({ value }) => value);

/** The message of the InputError that reading gives, with the scratch folder left out. */
export async function refusal(name, content, options = {}) {
  const error = await rowsIn(name, content, options).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  return error.message.replaceAll(/\S*covcal-test-\w+\//g, "");
}

/** A member is `{ name, text }`; `packed`, `method`, `size` and `crc` override what is worked out from the text. */
export function zip(members) {
  const chunks = [];
  const archive = new Zip((_error, chunk) => chunks.push(chunk));
  for (const { name, text, packed = deflateRawSync(text), method = 8, size, crc } of members) {
    const file = {
      filename: name,
      size: size ?? Buffer.byteLength(text),
      crc: crc ?? crc32(text),
      compression: method,
    };
    archive.add(file);
    file.ondata(null, packed, true);
  }
  archive.end();
  return Buffer.concat(chunks);
}

export const inspectSample = (id, epoch, reply, value = "C") => ({
  id,
  epoch,
  input: `Double ${id}.`,
  target: String(2 * id),
  messages: [],
  output: { model: "m", choices: [{ message: { role: "assistant", content: reply }, stop_reason: "stop" }] },
  scores: { match: { value } },
});
