"""MAPIE's Learn-then-Test procedures on covcal's scores, for bench/certify.ts.

Reads {"scores", "correct", "draws", "epsilon", "delta"} on stdin, where a draw is a list of row numbers and a row
with no answer scores -1. Writes, for each procedure, the lowest threshold it certifies in each draw, and its CPU time.
"""

import json
import sys
import time
import warnings

import numpy as np
from mapie.risk_control import BinaryClassificationController
from mapie.risk_control.fwer_control import FWERFixedSequenceTesting

warnings.simplefilter("ignore")

PROCEDURES = {
    "bonferroni": lambda: "bonferroni",
    "bonferroni_holm": lambda: "bonferroni_holm",
    "fixed_sequence": lambda: "fixed_sequence",
    "fixed_sequence, 3 starts": lambda: FWERFixedSequenceTesting(n_starts=3),
    "split_fixed_sequence": lambda: "split_fixed_sequence",
}
ORDERING_SHARE = 0.3


def threshold(procedure, scores, correct, epsilon, delta):
    controller = BinaryClassificationController(
        predict_function=lambda x: np.column_stack([1 - x, x]),
        risk="precision",
        target_level=1 - epsilon,
        confidence_level=1 - delta,
        fwer_method=procedure,
    )
    if procedure == "split_fixed_sequence":
        cut = round(len(scores) * ORDERING_SHARE)
        controller.learn_fixed_sequence_order(scores[:cut], correct[:cut], binary=True)
        scores, correct = scores[cut:], correct[cut:]
    controller.calibrate(scores, correct)
    valid = controller.valid_predict_params
    return float(min(valid)) if len(valid) else None


def main():
    task = json.load(sys.stdin)
    scores, correct = np.array(task["scores"], dtype=float), np.array(task["correct"], dtype=int)
    draws = [(scores[rows], correct[rows]) for rows in task["draws"]]
    results = {}
    for name, make in PROCEDURES.items():
        result = results[name] = {"thresholds": [], "seconds": []}
        for draw in draws:
            start = time.process_time()
            result["thresholds"].append(threshold(make(), *draw, task["epsilon"], task["delta"]))
            result["seconds"].append(time.process_time() - start)
    json.dump(results, sys.stdout)


main()
