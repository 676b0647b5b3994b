"""Moves several files at once, and gives all of them up when one fails."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed

from paddock_worker.files import File

FILES_AT_ONCE = 4

_thread = threading.local()


def for_each(files: Iterable[File], move: Callable[[File], None]) -> None:
    given_up = threading.Event()
    with ThreadPoolExecutor(FILES_AT_ONCE, initializer=setattr, initargs=(_thread, "given_up", given_up)) as pool:
        # Largest first, so that no large file is left to run alone at the end.
        moves = [pool.submit(move, file) for file in sorted(files, key=lambda file: -file.size)]
        try:
            for finished in as_completed(moves):
                finished.result()
        finally:
            given_up.set()
            pool.shutdown(cancel_futures=True)


def stop_if_given_up() -> None:
    if hasattr(_thread, "given_up") and _thread.given_up.is_set():
        raise CancelledError
