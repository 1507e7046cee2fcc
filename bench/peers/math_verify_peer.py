"""Math-Verify's side of bench/answers.ts: JSON rows {gold, answer, bare} on stdin, verdicts and CPU time on stdout."""

import json
import logging
import sys
import time

from math_verify import parse, verify

logging.disable(logging.CRITICAL)


def boxed(text: str) -> str:
    """Math-Verify reads a bare answer best from a box."""
    return "\\boxed{" + text + "}"


def main() -> None:
    pairs = [json.loads(line) for line in sys.stdin]
    start = time.process_time()
    verdicts = [
        verify(parse(boxed(pair["gold"])), parse(boxed(pair["answer"]) if pair["bare"] else pair["answer"]))
        for pair in pairs
    ]
    print(json.dumps({"verdicts": verdicts, "seconds": time.process_time() - start}))


main()
