// `covcal/answers`: grading alone, for the quickest start. The layer's index would bring mathjs into the public types.
export { extractAnswer, referenceAnswer } from "../answers/extraction/extract.js";
export { type Grade, type GradeOptions, grade } from "../answers/grading/grade.js";
export { groupAnswers } from "../answers/group.js";
