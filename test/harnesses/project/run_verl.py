"""Calls the function by keyword, a sample at a time, as verl's reward managers do."""

import json
from pathlib import Path

from covcal_client import call
from verl_reward import compute_score

cases = json.loads(Path("cases.json").read_text())
scores = [
    compute_score(data_source="math", solution_str=case["replies"][0], ground_truth=case["reference"], extra_info={})
    for case in cases
]
many = call("grade", [{"id": n, "response": str(n), "reference": 10**30 if n else 0} for n in range(600)])
try:
    call("grade", [{"response": "1" * 65_000_000, "reference": "1"}])
except RuntimeError as error:
    refusal = str(error)
Path("verl.json").write_text(json.dumps({"scores": scores, "ids": [row["id"] for row in many], "refusal": refusal}))
