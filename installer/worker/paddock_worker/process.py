"""What holds for the whole process: the libraries' settings, clean output, and stopping when told to."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from types import FrameType

from paddock_worker.output import SECRETS, RedactedStream, log

CLEAN_UP_SECONDS = 3
QUIET = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1", "TQDM_DISABLE": "1"}
CACHES = ("HOME", "HF_HOME", "XDG_CACHE_HOME", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR")

when_stopped: list[Callable[[], None]] = []


def prepare() -> None:
    # Process 1 of a container ignores every signal that it has no handler for.
    signal.signal(signal.SIGTERM, _stop)
    sys.stdout = sys.stderr = RedactedStream(sys.stdout)
    os.environ.update(QUIET)
    for name in ("AWS_ACCESS_KEY_ID", *SECRETS):
        # A Secret made from a file usually ends in a line break, which no HTTP header may hold.
        if value := os.environ.pop(name, "").strip():
            os.environ[name] = value
    if scratch := os.environ.get("PADDOCK_SCRATCH"):
        os.environ.update({name: str(Path(scratch, "cache", name.lower()).absolute()) for name in CACHES})


def _stop(number: int, _frame: FrameType | None) -> None:
    # In a thread, because S3 may be down, and the interrupted code may hold a lock.
    cleaner = threading.Thread(target=_clean_up, daemon=True)
    cleaner.start()
    cleaner.join(CLEAN_UP_SECONDS)
    os._exit(128 + number)


def _clean_up() -> None:
    log("Stopping, as the cluster asked.")
    for action in when_stopped:
        action()
