import re
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download

from support.starter import STARTER


@pytest.fixture(scope="session")
def starter():
    return Path(snapshot_download(STARTER, allow_patterns=["*.json", "merges.txt", "model.safetensors"]))


@pytest.fixture
def run_measured(job, capsys):
    """Runs a command in its own process and a fresh scratch folder. Returns the result and its peak memory in MiB."""

    def run(command, **changes):
        job.new_scratch()
        result = job.finish(job.start(command, launcher=("/usr/bin/time", "--format=%M kB %e s"), **changes))
        result.assert_succeeded()
        kilobytes, seconds = re.search(r"(\d+) kB ([\d.]+) s\s*$", result.log).groups()
        with capsys.disabled():
            print(f"\n{command} {changes.get('quantization', '')}: {int(kilobytes) // 1024} MiB at most, {seconds} s")
        return result, int(kilobytes) // 1024

    return run
