export { extractAnswer, referenceAnswer } from "./extraction/extract.js";
export { type Grade, type GradeOptions, grade } from "./grading/grade.js";
export { type AnswerClass, groupAnswers } from "./group.js";
export { asSurd, exactValue, type Surd } from "./numbers/evaluate.js";
export { numeralValue } from "./numbers/integers.js";
export type { Rational } from "./numbers/rational.js";
export { parseMath } from "./syntax/parser.js";
export {
  type BinaryOperator,
  type FunctionName,
  type RelationOperator,
  type Tree,
  type TreeOf,
  variablesOf,
} from "./syntax/tree.js";
export { bareValue, parseAnswer } from "./values/parse.js";
export type { Interval, Value, ValueOf } from "./values/value.js";

/** Certificates record it. Raise it with any released change to what is extracted, grouped or graded. */
export const ANSWER_ENGINE_VERSION: string = "1";
