/** Column names are compared without case, spaces, dashes or underscores: `Ground Truth` is `ground_truth`. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, "");

const names = (list: string): string[] => list.trim().split(/\s+/).map(plainName);

/** The usual names for each part of a problem. Where a row has several, the earliest here wins. */
export const NAMES = {
  /** Names that identify the problem even when `id` identifies the sample. */
  problemId: names("problem_id question_id prompt_id doc_id task_id qid"),
  id: names("id unique_id uid custom_id problem_idx question_idx idx index"),
  problem: names("problem question problem_text question_text problem_statement query prompt input instruction"),
  reference: names(`reference gold gold_answer ground_truth ground_truth_answer gt gt_answer expected_answer expected
    expected_output reference_answer correct_answer true_answer golden_answer target references reference_solution`),
  list: names(`candidates responses completions generations samples outputs model_outputs model_responses
    generated_solutions predictions preds model_answers`),
  single: names(`candidate response completion generation model_response model_output generated_text generated_solution
    output model_answer model_solution prediction pred predicted_answer extracted_answer`),
  /** The reference in one file, the model's answer in the next. */
  either: names("answer final_answer answers solution solutions"),
  weight: names("weight weights"),
  score: names("symbolic_correct is_correct correct exact_match score scores"),
  statements: names("statements statement"),
};

const USUAL = new Set([...Object.values(NAMES).flat(), "classes", "proof"]);

export const isUsualName = (name: string): boolean => USUAL.has(plainName(name));

/** The value under the most usual name for a part, among a dataset's own fields. */
export function usualValue(fields: Record<string, unknown>, ...parts: (keyof typeof NAMES)[]): unknown {
  const byName = new Map(Object.entries(fields).map(([key, value]) => [plainName(key), value]));
  return parts.flatMap((part) => NAMES[part].map((name) => byName.get(name))).find((value) => value != null);
}
