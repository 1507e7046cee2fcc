import * as z from "zod";
import { InputError } from "../errors.js";
import { exceeds } from "./classes.js";
import { parseToFirstFault } from "./limits.js";
import { answerClassSchema, type Observation, observationSchema } from "./observation.js";

/**
 * Checking is most of what certifying costs, so the schema is compiled, on first use. It skips unknown fields, and the
 * pipeline, which is only ever compared with one that has been checked.
 */
const compileChecker = (): z.ZodType =>
  z.compile(
    observationSchema
      .omit({ pipeline: true })
      .extend({ classes: z.array(answerClassSchema.strip()) })
      .strip(),
  );

let checker: z.ZodType | undefined;

/** The first thing that a schema found wrong, on one line. */
export function firstIssue({ issues: [issue] }: z.ZodError): string {
  return issue?.path.length ? `\`${issue.path.join(".")}\`: ${issue.message}` : (issue?.message ?? "invalid");
}

/** What is wrong with an observation, or null. */
export function observationFault(observation: Observation): string | null {
  checker ??= compileChecker();
  const error = z.validate(checker, observation) ? undefined : parseToFirstFault(checker, observation).error;
  if (error) return firstIssue(error);
  let total = 0;
  for (const { weight } of observation.classes) total += weight;
  if (!Number.isFinite(total)) return "the classes' weights add up to more than a number can hold";
  const { samples = total, offered = samples } = observation;
  if (exceeds(total, samples)) return `the classes weigh ${total} in all, but \`samples\` is ${samples}`;
  if (exceeds(samples, offered)) return `${samples} samples were used, but \`offered\` is ${offered}`;
  return null;
}

export function checkObservation(observation: Observation): void {
  const fault = observationFault(observation);
  if (fault !== null)
    throw new InputError(`Bad observation ${JSON.stringify(observation?.id) ?? "with no id"}: ${fault}.`);
}
