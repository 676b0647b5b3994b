"""Times the log viewer on ten million lines, beside lnav, and the import of many pages. It needs a display."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
LINES = 10_000_000
HEAP = {"JAVA_TOOL_OPTIONS": "-Xmx256m"}
SEARCHES = {"timed out": False, r"shard \d+ timed out": True}


def java(*arguments: object) -> Any:
    jdk = subprocess.check_output(["sh", ROOT / ".mvn/find-jdk.sh"], text=True).strip()
    classes = f"{ROOT}/app/target/test-classes:{ROOT}/installer/target/launcher/lib/*"
    options = ["--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC", "-Xmx256m", "-cp", classes]
    command = [f"{jdk}/bin/java", *options, "dev.paddock.app.benchmark.LogBenchmark", *map(str, arguments)]
    return json.loads(subprocess.check_output(command))


def timed(command: list[str], environment: dict[str, str]) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, env=os.environ | environment, check=True, capture_output=True, text=True)
    return time.perf_counter() - start, done.stdout


def lnav(scratch: Path, step: str) -> tuple[float, str]:
    return timed(["lnav", "-n", "-c", step, str(scratch / "server.log")], {"HOME": str(scratch)})


def searches_faster(scratch: Path) -> bool:
    met = True
    for text, regex in SEARCHES.items():
        ours = java(scratch / "logs", "search", text, regex)
        theirs, found = lnav(scratch, f":filter-in {text}")
        print(
            f"  search for {text!r}: {ours['seconds']:.1f} s; lnav {theirs:.1f} s; {ours['matches']} lines", flush=True
        )
        met &= ours["seconds"] < theirs and ours["matches"] == len(found.splitlines())
    return met


def window_keeps_up(scratch: Path) -> bool:
    result = java(scratch / "logs", "window")
    opens, live = result["open_seconds"], result["live"]
    theirs = lnav(scratch, ":goto 100%")[0]
    print(f"  open at the end: median {statistics.median(opens):.3f} s, first {opens[0]:.3f} s")
    print(f"  lnav with no search, to the last line: {theirs:.1f} s (target for the first opening: a tenth of that)")
    print(f"  live: {live['intact']} of {live['printed']} lines, printed over 20 s, stored in {live['seconds']:.1f} s")
    print(f"  between pulses: p50 {live['pulse_p50_ms']:.1f} ms, p99 {live['pulse_p99_ms']:.1f} ms", flush=True)
    return bool(opens[0] < theirs / 10 and live["intact"] == live["printed"])


def page(number: int) -> str:
    """About 13 kB, like a real one."""
    name = f"acme-chat-{number}"
    log = []
    for stage in ("VLLMUploader", "VLLMTemplater", "VLLMDeployer", "StressChecker"):
        log += ["run pipeline stage %s", f"Running pipeline stage {stage}"]
        if stage == "VLLMUploader":
            log += [
                f"{name}-v1-uploader: cp /out/model-{part:05d}.safetensors s3://weights/{name}-v1/model-{part:05d}.safetensors"
                for part in range(90)
            ]
        if stage == "StressChecker":
            log += ["Received healthy response to inference request in 1.5s"] * 30 + [
                "30 requests",
                "0 failed requests",
            ]
            log += [f"{rank}th percentile: 1.5" for rank in (5, *range(10, 100, 10), 95, 99)] + ["mean time: 1.5"]
        log.append(f"Pipeline stage {stage} completed in 12.5s")
    fields = {
        "submission_id": f"{name}_v1",
        "status": "deployed",
        "timestamp": "2026-01-01T00:00:00+00:00",
        "num_battles": 6000,
        "num_wins": 3000,
        "celo_rating": 1200 + number % 100,
        "model_repo": f"acme/chat-{number}",
        "generation_params": {"temperature": 0.9, "stopping_words": ["\n"], "best_of": 8},
        "formatter": {"memory_template": "", "bot_template": "{bot_name}: {message}\n"},
    }
    head = [f"{key}: {value}" for key, value in fields.items()]
    return "\n".join([*head, "Resubmit model", *log, f"{name}_v1 status is now deployed", ""])


def import_seconds(scratch: Path, count: int) -> float:
    folder = scratch / f"pages-{count}"
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.txt").write_text(page(number))
    paddock = [str(ROOT / "paddock"), "--workspace", str(scratch / f"imports-{count}")]
    timed([*paddock, "list"], HEAP)
    seconds, output = timed([*paddock, "import", str(folder)], HEAP)
    assert output.count("imported.\n") == count
    print(f"  {count:,} pages: {seconds:.1f} s", flush=True)
    return seconds


def main() -> None:
    subprocess.run([ROOT / "paddock", "--version"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        print("`paddock import`, with a 256 MB heap (target: under 12 times as long for 10 times the pages)")
        few, many = import_seconds(scratch, 1000), import_seconds(scratch, 10_000)
        met = many < 12 * few
        print(
            f"{java(scratch / 'logs', 'fill', LINES, scratch / 'server.log'):,} lines, with a 256 MB heap", flush=True
        )
        met &= window_keeps_up(scratch)
        met &= searches_faster(scratch)
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
