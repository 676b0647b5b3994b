"""A failure in the operator's words, and how it reaches Paddock."""

import json
import os
from pathlib import Path

from paddock_worker.output import log, redact

# Two of these and the JSON around them stay under 2000 bytes.
SENTENCE_BYTES = 950


class Failure(Exception):
    """Another attempt may end better."""

    exit_code = 1

    def __init__(self, cause: str, next_step: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.next_step = next_step

    def report(self) -> None:
        message = json.dumps({"cause": _fitted(self.cause), "next_step": _fitted(self.next_step)})
        log(message)
        try:
            Path(os.environ.get("PADDOCK_TERMINATION_LOG") or "/dev/termination-log").write_text(message)
        except OSError as error:
            log(f"The termination log could not be written: {error.strerror}.")


class PermanentFailure(Failure):
    """Another attempt would end the same way."""

    exit_code = 3


def _fitted(sentence: str) -> str:
    sentence = " ".join(redact(sentence).split())[:SENTENCE_BYTES]
    while len(json.dumps(sentence)) > SENTENCE_BYTES:
        sentence = sentence[:-10] + "..."
    return sentence


def summary(error: BaseException) -> str:
    """The first line of a library's error, fit to end a sentence."""
    lines = str(error).strip().splitlines()
    return lines[0].rstrip(". ") if lines else type(error).__name__
