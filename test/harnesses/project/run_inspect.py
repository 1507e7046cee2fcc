import json
from pathlib import Path

from inspect_ai import Epochs, Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.solver import solver
from inspect_scorer import certified, math_answer

cases = json.loads(Path("cases.json").read_text())


@solver
def scripted():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("scripted", state.metadata["replies"][state.epoch - 1])
        return state

    return solve


dataset = [Sample(input=case["problem"], target=case["reference"], metadata=case) for case in cases]
task = Task(dataset=dataset, solver=scripted(), scorer=math_answer(), epochs=Epochs(8, ["mean", certified()]))
[log] = eval(task, model="mockllm/model", display="none")
assert log.status == "success", log.error
scores = {
    score.reducer: {"accuracy": score.metrics["accuracy"].value, "unscored": score.unscored_samples}
    for score in log.results.scores
}
Path("inspect.json").write_text(json.dumps(scores))
