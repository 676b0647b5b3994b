"""One set of weights in S3: its files, and the manifest that says they are all there."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from paddock_worker import folder, parallel
from paddock_worker.bucket import Bucket
from paddock_worker.failure import PermanentFailure
from paddock_worker.files import File, Snapshot, parse_files, total_size, verified
from paddock_worker.hub import Hub
from paddock_worker.order import Order
from paddock_worker.output import Progress, log, readable_size

MANIFEST = "manifest.json"
FILES = "files/"


def prepare(bucket: Bucket) -> None:
    """Finds a missing permission now, not after an hour of quantizing."""
    bucket.create_if_missing()
    bucket.check_writable(MANIFEST)
    bucket.abort_unfinished_uploads([])


def store_snapshot(bucket: Bucket, order: Order, hub: Hub, snapshot: Snapshot) -> None:
    log(f"Streaming {snapshot.repository} at {snapshot.commit} to {bucket.address}.")
    origin = quote(f"{snapshot.repository}@{snapshot.commit}", safe="/@")
    _store(bucket, order, snapshot.files, lambda file: hub.read(snapshot, file), origin)


def store_files(bucket: Bucket, order: Order, paths: Mapping[str, Path]) -> None:
    log(f"Uploading the result to {bucket.address}.")
    files = [File(name, path.stat().st_size) for name, path in sorted(paths.items())]
    # No origin, so nothing is kept: two runs of a quantizer give files of equal size that do not belong together.
    _store(bucket, order, files, lambda file: verified(file, folder.read_file(paths[file.path])))


def fetch(bucket: Bucket, destination: Path) -> None:
    next_step = "Resubmit the model, so that its weights are uploaded again."
    sizes = bucket.sizes()
    if MANIFEST not in sizes:
        raise PermanentFailure(f"There is no {MANIFEST} in {bucket.address}.", next_step)
    manifest = b"".join(bucket.read(MANIFEST, sizes[MANIFEST]))
    try:
        files = parse_files(json.loads(manifest)["files"])
    except (ValueError, KeyError, TypeError) as error:
        raise PermanentFailure(f"The manifest in {bucket.address} is damaged: {error}.", next_step) from error
    for file in files:
        if sizes.get(FILES + file.path) != file.size:
            problem = "has the wrong size in" if FILES + file.path in sizes else "is missing from"
            raise PermanentFailure(f"{file.path} {problem} {bucket.address}.", next_step)
    folder.fill(destination, files, lambda file: verified(file, bucket.read(FILES + file.path, file.size)))
    log(f"Fetched {readable_size(total_size(files))} of weights from {bucket.address}.")


def _store(
    bucket: Bucket, order: Order, files: Sequence[File], read: Callable[[File], Iterable[bytes]], origin: str = ""
) -> None:
    sizes = bucket.sizes()
    if MANIFEST in sizes:
        bucket.delete(MANIFEST)
    progress = Progress("upload", total_size(files), "bytes")

    def store(file: File) -> None:
        name = FILES + file.path
        if origin and sizes.get(name) == file.size and bucket.origin(name) == origin:
            progress.add(file.size)
            log(f"{file.path} is already stored.")
        else:
            bucket.write(name, file.size, progress.counting(read(file)), origin)
            log(f"Stored {file.path} ({readable_size(file.size)}).")

    parallel.for_each(files, store)
    names = {FILES + file.path for file in files}
    for stray in sorted(bucket.sizes().keys() - names):
        if stray.startswith(FILES):
            bucket.delete(stray)
            log(f"Deleted the stray object {stray}.")
    bucket.abort_unfinished_uploads(names)
    manifest = {
        "source": order.source.repository,
        "revision": order.source.commit,
        "quantization": order.quantization,
        "files": [{"path": file.path, "size": file.size} for file in files],
    }
    body = json.dumps(manifest, indent=2).encode()
    bucket.write(MANIFEST, len(body), [body])
    log(f"Wrote the manifest of {readable_size(total_size(files))} of weights.")
