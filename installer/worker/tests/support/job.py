"""Runs the worker as a Job would, and looks at what it left."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import uuid
from dataclasses import dataclass
from pathlib import Path

from paddock_worker.commands import run
from support.fake_hub import checksum

PREFIX = "paddock/space/model-v1/"
SOURCE = "maker/model"


class FakeClock:
    """Each thread has its own time, as threads that wait together do not add up."""

    def __init__(self):
        self.pauses = []
        self._thread = threading.local()

    def now(self):
        return getattr(self._thread, "now", 0)

    def sleep(self, seconds):
        self.pauses.append(seconds)
        self._thread.now = self.now() + seconds


@dataclass
class Result:
    code: int
    log: str
    failure: dict | None
    scratch: Path

    def progress(self, step):
        lines = (line.removeprefix("@progress ") for line in self.log.splitlines() if line.startswith("@progress "))
        return [state for state in map(json.loads, lines) if state["step"] == step]

    def assert_succeeded(self):
        assert (self.code, self.failure) == (0, None), self.log
        return self

    def assert_failed(self, code, cause):
        assert self.code == code, self.log
        assert cause in self.failure["cause"]
        assert self.failure["next_step"]
        assert json.dumps(self.failure) in self.log


class Job:
    def __init__(self, folder, hub, s3, capsys):
        self._folder, self._hub, self._s3, self._capsys = folder, hub, s3, capsys
        self.bucket = f"b-{uuid.uuid4()}"
        self.order = {"bucket": self.bucket, "prefix": PREFIX, "path_style": True}
        self.clock = FakeClock()
        self.new_scratch()

    def new_scratch(self):
        self.scratch = Path(tempfile.mkdtemp(prefix="Scratch", dir=self._folder))

    def publish(self, files, name=SOURCE, **traits):
        """Puts a model on the Hub and orders it."""
        repository = self._hub.add(name, files, **traits)
        listed = [{"path": path, "size": len(body), "checksum": checksum(path, body)} for path, body in files.items()]
        self.order |= {"source": name, "revision": repository.head, "files": listed, "quantization": "none"}

    def run(self, command, **changes):
        """In this process, with the fake clock."""
        os.environ.update(self._environment(changes))
        code = run([command], self.clock)
        return self.result(code, self._capsys.readouterr().out)

    def start(self, command, launcher=(), **changes):
        """In a process of its own."""
        return subprocess.Popen(
            [*launcher, sys.executable, "-m", "paddock_worker", command],
            cwd=Path(__file__).parents[2],
            env=os.environ | self._environment(changes),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def finish(self, process):
        log, _ = process.communicate()
        return self.result(process.returncode, log)

    def result(self, code, log):
        termination = self._folder / "termination-log"
        return Result(code, log, json.loads(termination.read_text()) if termination.exists() else None, self.scratch)

    def objects(self, prefix=PREFIX):
        keys = [
            entry["Key"] for entry in self._s3.list_objects_v2(Bucket=self.bucket, Prefix=prefix).get("Contents", [])
        ]
        return {
            key.removeprefix(prefix): self._s3.get_object(Bucket=self.bucket, Key=key)["Body"].read() for key in keys
        }

    def stored(self):
        """The files, once the manifest is seen to list exactly them."""
        objects = self.objects()
        manifest = json.loads(objects.pop("manifest.json"))
        assert {f"files/{file['path']}": file["size"] for file in manifest["files"]} == {
            name: len(body) for name, body in objects.items()
        }
        return {name.removeprefix("files/"): body for name, body in objects.items()}

    def unfinished_uploads(self, key):
        return self._s3.list_multipart_uploads(Bucket=self.bucket, Prefix=key).get("Uploads", [])

    def _environment(self, changes):
        (self._folder / "termination-log").unlink(missing_ok=True)
        return {
            "PADDOCK_ORDER": json.dumps(self.order | changes),
            "PADDOCK_SCRATCH": str(self.scratch),
            "PADDOCK_TERMINATION_LOG": str(self._folder / "termination-log"),
        }


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
