import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import * as z from "zod";
import { InputError, messageOf } from "../errors.js";
import { observationSchema } from "../evidence/observation.js";
import { problemSchema } from "../evidence/problem.js";
import { listFiles, nameOf, STDIN } from "./files.js";
import type { Located, ReadOptions, Row } from "./types.js";

const open = (file: string): NodeJS.ReadableStream => (file === STDIN ? process.stdin : createReadStream(file));

function parse(source: string, where: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    throw new InputError(`${where}: malformed JSON: ${messageOf(error)}`);
  }
}

function validate<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const result = schema.safeParse(value);
  if (!result.success) throw new InputError(`${where}: ${z.prettifyError(result.error)}`);
  return result.data;
}

export async function readText(file: string): Promise<string> {
  await listFiles([file]);
  return text(open(file));
}

export const readJson = async (file: string): Promise<unknown> => parse(await readText(file), file);

export async function* readRecords<T>(files: string[], schema: z.ZodType<T>): AsyncGenerator<Located<T>> {
  for (const file of await listFiles(files)) {
    let row = 0;
    for await (const line of createInterface({ input: open(file), crlfDelay: Infinity })) {
      const where = `${nameOf(file)}, row ${++row}`;
      if (line.trim()) yield { value: validate(schema, parse(line, where), where), where };
    }
  }
}

export async function* readRows(files: string[], { needs = {} }: ReadOptions = {}): AsyncGenerator<Row> {
  let position = 0;
  for await (const { value, where } of readRecords(files, z.looseObject({}))) {
    position++;
    if ("classes" in value) {
      yield { kind: "observation", value: validate(observationSchema, value, where), where };
      continue;
    }
    const { statement, ...rest } = value;
    const defaults = {
      ...(needs.problem === false && { problem: "" }),
      ...(needs.candidates === false && { candidates: [] }),
      ...(statement !== undefined && { statements: [statement] }),
    };
    const problem = validate(problemSchema, { ...defaults, ...rest }, where);
    if (needs.reference && problem.reference === undefined) throw new InputError(`${where}: no \`reference\`.`);
    yield { kind: "problem", value: { ...problem, id: problem.id ?? position }, where };
  }
}
