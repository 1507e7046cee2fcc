import * as z from "zod";
import { certificateSchema, verdictSchema } from "../src/certify/index.js";
import { evaluationSchema } from "../src/evaluate/index.js";
import { observationSchema, problemSchema } from "../src/evidence/index.js";
import { settingsSchema } from "../src/judge/index.js";
import { trajectorySchema } from "../src/prove/index.js";

const formats = {
  problem: problemSchema,
  observation: observationSchema,
  certificate: certificateSchema,
  verdict: verdictSchema,
  settings: settingsSchema,
  evaluation: evaluationSchema,
  trajectory: trajectorySchema,
};

/** Each stored format's JSON Schema, by its file's name in `schemas/`. */
export function jsonSchemas(): [file: string, text: string][] {
  return Object.entries(formats).map(([name, schema]) => {
    const json = { title: `covcal ${name}`, ...z.toJSONSchema(schema, { io: "input" }) };
    return [`${name}.schema.json`, `${JSON.stringify(json, null, 2)}\n`];
  });
}
