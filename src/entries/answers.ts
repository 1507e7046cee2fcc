// `covcal/answers`: grading alone, for the quickest start.
export {
  extractAnswer,
  type Grade,
  type GradeOptions,
  grade,
  groupAnswers,
  referenceAnswer,
} from "../answers/index.js";
