"""The files of a model, and the proof that they arrived whole."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from paddock_worker.failure import Failure

CHECKSUM = re.compile(r"sha256:[0-9a-f]{64}|git:[0-9a-f]{40}")


@dataclass(frozen=True)
class File:
    path: str
    size: int
    checksum: str | None = None


@dataclass(frozen=True)
class Snapshot:
    """Some files of a Hub repository at one commit."""

    repository: str
    commit: str
    files: tuple[File, ...]

    def find(self, path: str) -> File | None:
        return next((file for file in self.files if file.path == path), None)


def is_safe(path: object) -> bool:
    """Whether the path stays inside any folder or prefix that it is joined to."""
    if not isinstance(path, str) or not path.isprintable() or "\\" in path:
        return False
    return not {"", ".", ".."} & set(path.split("/"))


def parse_files(entries: Any) -> tuple[File, ...]:
    if not isinstance(entries, list) or not entries or not all(isinstance(entry, dict) for entry in entries):
        raise ValueError("files must list at least one file")
    files = tuple(File(entry.get("path"), entry.get("size"), entry.get("checksum")) for entry in entries)
    for file in files:
        if not is_safe(file.path):
            raise ValueError(f"the path {file.path!r} is unsafe")
        if type(file.size) is not int or file.size < 0:
            raise ValueError(f"{file.path} has no valid size")
        if file.checksum is not None and not CHECKSUM.fullmatch(str(file.checksum)):
            raise ValueError(f"{file.path} has no valid checksum")
    if len({file.path for file in files}) < len(files):
        raise ValueError("a path is listed twice")
    return files


def total_size(files: Iterable[File]) -> int:
    return sum(file.size for file in files)


def verified(file: File, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Fails in place of ending, so whoever reads to the end never keeps a damaged file."""
    kind, _, expected = (file.checksum or "").partition(":")
    digest = hashlib.sha1(b"blob %d\0" % file.size, usedforsecurity=False) if kind == "git" else hashlib.sha256()
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > file.size:
            break
        if expected:
            digest.update(chunk)
        yield chunk
    next_step = "Try again, and if it recurs, check any mirror or proxy on the way."
    if size != file.size:
        raise Failure(f"{file.path} did not arrive with its size of {file.size} bytes.", next_step)
    if expected and digest.hexdigest() != expected:
        raise Failure(f"{file.path} does not match its checksum.", next_step)
