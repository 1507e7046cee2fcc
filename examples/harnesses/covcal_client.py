"""Calls `covcal serve`. COVCAL_URL says where it is, and COVCAL_TOKEN is sent if set."""

import json
import os
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

BATCH = 256
ATTEMPTS = 8
opener = build_opener(ProxyHandler({}))  # or HTTP_PROXY would be sent loopback's requests, and the token


def post(route: str, rows: list[dict]) -> list[dict]:
    url = os.environ.get("COVCAL_URL", "http://127.0.0.1:8642").rstrip("/")
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {os.environ.get('COVCAL_TOKEN', '')}"}
    for attempt in range(1, ATTEMPTS + 1):
        try:
            with opener.open(Request(f"{url}/{route}", json.dumps(rows).encode(), headers)) as reply:
                return json.load(reply)
        except HTTPError as error:
            if error.code not in (429, 503) or attempt == ATTEMPTS:
                raise RuntimeError(f"covcal /{route} gave {error.code}: {error.read().decode()}") from None
            time.sleep(2**attempt / 4)


def call(route: str, rows: list[dict]) -> list[dict]:
    """A result for each row. `route` is "grade", "judge", "check" or "reward"."""
    return [result for start in range(0, len(rows), BATCH) for result in post(route, rows[start : start + BATCH])]
