// This layer's second entry, for values that a harness hands over in memory. Unlike the index, it loads no file reader.
export { usualValue } from "./names.js";
export { candidateOf, isFields, referenceOf, textOf } from "./values.js";
