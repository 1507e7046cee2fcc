from covcal_client import call


def certified(resps: list[list[str]], docs: list[dict]) -> list[str]:
    """The accepted answer among each problem's repeats, or "" for an abstention."""
    rows = [{"problem": doc["problem"], "candidates": list(responses)} for responses, doc in zip(resps, docs)]
    return [verdict["answer"] or "" for verdict in call("judge", rows)]


def process_results(doc: dict, results: list[str]) -> dict[str, int]:
    """lm-eval averages a metric over the problems that report it, so an abstention reports only coverage."""
    [grade] = call("grade", [{"response": results[0], "reference": doc["reference"], "problem": doc["problem"]}])
    if results[0] == "" or grade["verdict"] == "undecided":
        return {"coverage": 0}
    return {"coverage": 1, "accuracy_when_covered": int(grade["verdict"] == "correct")}
