"""Math-Verify's side of bench/answers.ts: JSON rows {gold, answer, bare} on stdin, verdicts and CPU time on stdout."""

import json
import logging
import sys
import time

from math_verify import parse, verify
from sympy.core.cache import clear_cache

logging.disable(logging.CRITICAL)


def boxed(text: str) -> str:
    """Math-Verify reads a bare answer best from a box."""
    return "\\boxed{" + text + "}"


def grade_all(pairs: list[dict]) -> list[bool]:
    return [
        verify(parse(boxed(pair["gold"])), parse(boxed(pair["answer"]) if pair["bare"] else pair["answer"]))
        for pair in pairs
    ]


def main() -> None:
    pairs = [json.loads(line) for line in sys.stdin]
    for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 0):
        grade_all(pairs)
        clear_cache()  # SymPy's results; the parser keeps the tables it has built.
    start = time.process_time()
    verdicts = grade_all(pairs)
    print(json.dumps({"verdicts": verdicts, "seconds": time.process_time() - start}))


main()
