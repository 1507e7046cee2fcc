from asyncio import to_thread
from functools import cache

from covcal_client import call
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, score_reducer, scorer, stderr


def graded(response: str, problem: str, targets: list[str]) -> Score:
    grades = call("grade", [{"response": response, "reference": target, "problem": problem} for target in targets])
    best = min(grades, key=lambda grade: ["correct", "undecided", "incorrect"].index(grade["verdict"]))
    case = {"response": response, "problem": problem, "targets": targets}
    details = {"answer": best["answer"], "explanation": best["explanation"], "metadata": case}
    if best["verdict"] == "undecided":
        return Score.unscored(**details)
    return Score(value=CORRECT if best["verdict"] == "correct" else INCORRECT, **details)


@scorer(metrics=[accuracy(), stderr()])
def math_answer():
    async def score(state, target) -> Score:
        return await to_thread(graded, state.output.completion, state.input_text, list(target))

    return score


@score_reducer(name="certified")
def certified():
    """Scores the one answer that the certificate accepts among a sample's epochs."""

    @cache  # Inspect reduces again each time that it refreshes its display.
    def judged(problem: str, responses: tuple[str, ...], targets: tuple[str, ...]) -> Score:
        [verdict] = call("judge", [{"problem": problem, "candidates": responses}])
        if verdict["decision"] == "abstain":
            return Score.unscored(explanation=verdict["reason"])
        return graded(verdict["answer"], problem, list(targets))

    def reduce(scores: list[Score]) -> Score:
        case = scores[0].metadata
        return judged(case["problem"], tuple(score.metadata["response"] for score in scores), tuple(case["targets"]))

    return reduce
