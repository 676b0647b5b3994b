"""Lines for people, lines for the stage strip, and no secret in either."""

import json
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, TextIO

SECRETS = ("HF_TOKEN", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")
# A signature is in the query, a password before the host.
URL = re.compile(r"(https?://)(?:[^\s/@]+@)?([^\s?'\"]+)(?:\?[^\s'\"]*)?")
COLOUR = re.compile(r"\x1b\[[0-9;]*m")

Step = Literal["download", "quantize", "upload", "push"]


def redact(text: str) -> str:
    for name in SECRETS:
        if secret := os.environ.get(name):
            text = text.replace(secret, "***")
    return URL.sub(r"\1\2", text)


class RedactedStream:
    """Stands in for standard output, since libraries put signed addresses in their own warnings."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._lock = threading.RLock()

    def write(self, text: str) -> int:
        with self._lock:
            self._stream.write(redact(COLOUR.sub("", text)))
            self._stream.flush()
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def log(line: str) -> None:
    # One write, so that lines from different threads stay whole.
    sys.stdout.write(line + "\n")


def readable_size(size: int) -> str:
    for unit, scale in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} bytes"


class Progress:
    """Reports a step at its start, at its end, and at most once a second between."""

    def __init__(
        self, step: Step, total: int, unit: Literal["bytes", "items"], now: Callable[[], float] = time.monotonic
    ) -> None:
        self._step, self._total, self._unit, self._now = step, total, unit, now
        self._done = 0
        self._lock = threading.Lock()
        self._report()

    def add(self, amount: int) -> None:
        with self._lock:
            before, self._done = self._done, min(self._total, self._done + amount)
            if self._done > before and (self._done == self._total or self._now() - self._reported_at >= 1):
                self._report()

    def counting(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            yield chunk
            self.add(len(chunk))

    def _report(self) -> None:
        self._reported_at = self._now()
        state = {"step": self._step, "done": self._done, "total": self._total, "unit": self._unit}
        log("@progress " + json.dumps(state))
