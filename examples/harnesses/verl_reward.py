from covcal_client import call


def compute_score(data_source, solution_str, ground_truth, extra_info=None, **_) -> dict[str, float]:
    """verl cannot skip a sample, so an undecided one scores 0 and is logged under `covered`."""
    row = {"response": solution_str, "reference": ground_truth, "problem": (extra_info or {}).get("question")}
    [grade] = call("grade", [row])
    return {"score": float(grade["verdict"] == "correct"), "covered": float(grade["verdict"] != "undecided")}
