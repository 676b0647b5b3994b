"""Model files on the pod's disk."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from paddock_worker import parallel
from paddock_worker.failure import PermanentFailure
from paddock_worker.files import File, is_safe, total_size
from paddock_worker.output import Progress, log, readable_size

FLUSH_BYTES = 32 * 2**20


def fill(folder: Path, files: Sequence[File], read: Callable[[File], Iterable[bytes]]) -> None:
    """A file gets its name only when it is whole, so one that is already there need not come again."""
    progress = Progress("download", total_size(files), "bytes")

    def save(file: File) -> None:
        path = folder / file.path
        if path.is_file() and path.stat().st_size == file.size:
            progress.add(file.size)
            log(f"{file.path} is already here.")
        else:
            _write(path, progress.counting(read(file)))
            log(f"Downloaded {file.path} ({readable_size(file.size)}).")

    parallel.for_each(files, save)


def list_files(folder: Path) -> dict[str, Path]:
    files = {}
    for parent, _, names in os.walk(folder, onerror=_unreadable, followlinks=True):
        for path in (Path(parent, name) for name in names):
            name = path.relative_to(folder).as_posix()
            if not is_safe(name) or not path.is_file() or not os.access(path, os.R_OK):
                raise PermanentFailure(
                    f"The output {name!r} is not a readable file with a plain name.",
                    "Make the converter write ordinary files that every user may read.",
                )
            files[name] = path
    return files


def read_file(path: Path) -> Iterator[bytes]:
    with path.open("rb") as stream:
        while chunk := stream.read(2**20):
            yield chunk


def _unreadable(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise PermanentFailure(
            f"The folder {error.filename} cannot be read.", "Make the converter write folders that every user may read."
        )


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as stream:
            flushed = 0
            for chunk in chunks:
                stream.write(chunk)
                # Pages not yet on disk count against the container's memory limit.
                if stream.tell() - flushed >= FLUSH_BYTES:
                    os.fsync(stream.fileno())
                    flushed = stream.tell()
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
