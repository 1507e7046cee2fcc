"""One round of bench/server.ts: times the server's client and Math-Verify, both in this process.

Reads {pairs, warmUp, pid} on stdin. Needs examples/harnesses on the path and COVCAL_URL; Linux only.
"""

import json
import logging
import sys
import time
from collections.abc import Callable
from pathlib import Path

from covcal_client import call
from math_verify import parse, verify

logging.disable(logging.CRITICAL)
job = json.load(sys.stdin)


def by_server(pairs: list[dict]) -> list[bool]:
    rows = [{"response": pair["answer"], "reference": pair["gold"], "problem": pair.get("problem")} for pair in pairs]
    return [grade["verdict"] == "correct" for grade in call("grade", rows)]


def by_math_verify(pairs: list[dict]) -> list[bool]:
    # It reads a bare answer best from a box.
    return [verify(*(parse("\\boxed{" + pair[side] + "}") for side in ("gold", "answer"))) for pair in pairs]


def cpu_seconds() -> float:
    """Of this process and of every thread of the server."""
    threads = Path(f"/proc/{job['pid']}/task").glob("*/schedstat")
    return time.process_time() + sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def timed(grade: Callable[[list[dict]], list[bool]]) -> dict[str, float]:
    grade(job["warmUp"])
    wall, cpu = time.perf_counter(), cpu_seconds()
    verdicts = grade(job["pairs"])
    wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
    right = sum(verdict == pair["equivalent"] for verdict, pair in zip(verdicts, job["pairs"]))
    return {"wall": wall, "cpu": cpu, "right": right}


print(json.dumps({"server": timed(by_server), "peer": timed(by_math_verify)}))
