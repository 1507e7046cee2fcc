import json
from itertools import cycle
from pathlib import Path

from lm_eval import simple_evaluate
from lm_eval.api.model import LM
from lm_eval.tasks import TaskManager

replies = {case["problem"]: cycle(case["replies"]) for case in json.loads(Path("cases.json").read_text())}


class Scripted(LM):
    def generate_until(self, requests):
        return [next(replies[request.doc["problem"]]) for request in requests]

    loglikelihood = loglikelihood_rolling = None


tasks = TaskManager(include_defaults=False)
run = simple_evaluate(Scripted(), tasks=["lm_eval_task.yaml"], task_manager=tasks, bootstrap_iters=0)
Path("lm-eval.json").write_text(json.dumps(run["results"]["certified_math"]))
