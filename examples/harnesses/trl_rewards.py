from covcal_client import call

REWARDS = {"correct": 1.0, "incorrect": 0.0, "undecided": None}


def text(turn: str | list[dict]) -> str:
    return turn if isinstance(turn, str) else turn[-1].get("content") or ""


def math_reward(prompts, completions, reference, log_metric, **_) -> list[float | None]:
    """For a dataset with a `reference` column."""
    rows = [
        {"problem": text(prompt), "response": text(completion), "reference": answer}
        for prompt, completion, answer in zip(prompts, completions, reference)
    ]
    rewards = [REWARDS[grade["verdict"]] for grade in call("grade", rows)]
    log_metric("math_coverage", 1 - rewards.count(None) / len(rewards))
    return rewards


def proof_reward(completions, statement, **_) -> list[float]:
    """For a dataset with a `statement` column of Lean propositions."""
    rows = [{"statement": goal, "completion": completion} for goal, completion in zip(statement, completions)]
    return [float(result["reward"]) for result in call("reward", rows)]
