"""Times Paddock's ratings beside evalica and arena-rank on the same seeded battles, and its import of a large file."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import evalica
import numpy as np
import pandas as pd
from arena_rank.models.bradley_terry import BradleyTerry
from arena_rank.utils.data_utils import PairDataset

ROOT = Path(__file__).resolve().parents[2]
RUNS = 5
# Far too few for a real interval, which flatters evalica: its default is 1,000.
RESAMPLES = 20


def battles(models: int, first: Any, second: Any, random: Any) -> Any:
    strength = random.normal(0, 0.7, models)
    chance = 1 / (1 + np.exp(strength[second] - strength[first]))
    winner = np.where(random.random(len(first)) < chance, "model_a", "model_b")
    names = np.array([f"acme-chat-{number:05d}_v1" for number in range(models)])
    tied = random.random(len(first)) < 0.15
    return pd.DataFrame({"model_a": names[first], "model_b": names[second], "winner": np.where(tied, "tie", winner)})


def random_battles(models: int, count: int) -> Any:
    random = np.random.default_rng(1)
    first = random.integers(0, models, count)
    return battles(models, first, (first + random.integers(1, models, count)) % models, random)


def distinct_pairs(models: int, count: int) -> Any:
    random = np.random.default_rng(2)
    # Each model meets those up to half-way round a ring, so that no pair can come up twice.
    reach = (models - 1) // 2
    first, step = np.divmod(random.choice(models * reach, count, replace=False), reach)
    return battles(models, first, (first + step + 1) % models, random)


def timed(work: Callable[[], float], runs: int) -> dict[str, Any]:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        spread = work()
        seconds.append(time.perf_counter() - start)
    return {"seconds": seconds, "spread": spread}


def paddock(mode: str, file: Path) -> Any:
    jdk = subprocess.check_output(["sh", ROOT / ".mvn/find-jdk.sh"], text=True).strip()
    source = ROOT / "app/src/test/java/dev/paddock/app/benchmark/RatingsBenchmark.java"
    jars = f"{ROOT}/installer/target/launcher/lib/*"
    command = [f"{jdk}/bin/java", "-XX:+UseSerialGC", "-cp", jars, str(source), mode, str(file), str(RUNS)]
    return json.loads(subprocess.check_output(command))


def arena_rank(frame: Any) -> float:
    dataset = PairDataset.from_pandas(frame)
    result = BradleyTerry(len(dataset.competitors)).compute_ratings_and_cis(dataset, ci_method="sandwich")
    np.asarray(result["rating_lower"])  # JAX works lazily.
    return float(np.ptp(np.asarray(result["ratings"])))


def evalica_fit(frame: Any, winners: Any, resamples: int) -> float:
    sides = (frame["model_a"], frame["model_b"], winners)
    if resamples:
        options = {"n_resamples": resamples, "bootstrap_method": "percentile", "random_state": 1}
        result = evalica.bootstrap(evalica.bradley_terry, *sides, **options).result
    else:
        result = evalica.bradley_terry(*sides)
    return float(np.ptp(400 * np.log10(result.scores.to_numpy())))


def command_seconds(workspace: str, *arguments: str) -> float:
    environment = os.environ | {"PADDOCK_WORKSPACE": workspace, "JAVA_TOOL_OPTIONS": "-Xmx256m"}
    start = time.perf_counter()
    subprocess.run([ROOT / "paddock", *arguments], env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def import_seconds(name: str, file: Path) -> float:
    """Whole commands, Java's start included, in a workspace that exists."""
    imports, boards = [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as workspace:
            command_seconds(workspace, "list")
            imports.append(command_seconds(workspace, "battles", "import", str(file)))
            boards.append(command_seconds(workspace, "leaderboard"))
    seconds = report(name, {"seconds": imports})
    report("  then `paddock leaderboard`", {"seconds": boards})
    return seconds


def report(name: str, result: dict[str, Any]) -> float:
    median = float(statistics.median(result["seconds"]))
    spread = f"  best minus worst: {result['spread']:.2f} points" if "spread" in result else ""
    print(f"  {name:<58} median {median:7.3f} s, first run {result['seconds'][0]:7.3f} s{spread}", flush=True)
    return median


def compare(file: Path) -> bool:
    print("1,700,000 battles among 130 models, from memory to ratings with 95% intervals")
    random_battles(130, 1_700_000).to_csv(file, index=False)
    frame = pd.read_csv(file)
    winners = frame["winner"].map(
        {"model_a": evalica.Winner.X, "model_b": evalica.Winner.Y, "tie": evalica.Winner.Draw}
    )
    own = paddock("intervals", file)
    ours = report("Paddock, Fisher information", own)
    rivals = {
        f"arena-rank {version('arena-rank')}, sandwich": timed(lambda: arena_rank(frame), RUNS),
        f"evalica {version('evalica')}, percentile bootstrap of {RESAMPLES}": timed(
            lambda: evalica_fit(frame, winners, RESAMPLES), 1
        ),
    }
    fastest = min(report(name, result) for name, result in rivals.items())
    report("evalica with no intervals", timed(lambda: evalica_fit(frame, winners, 0), RUNS))
    print(f"  Paddock is {fastest / ours:.1f} times as fast as the faster with intervals (target: 10)")
    return fastest / ours >= 10 and all(abs(result["spread"] - own["spread"]) < 0.1 for result in rivals.values())


def main() -> None:
    subprocess.run([ROOT / "paddock", "--version"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "battles.csv"
        met = compare(file)
        print("10,000 models over 1,000,000 distinct pairs")
        distinct_pairs(10_000, 1_000_000).to_csv(file, index=False)
        report("point estimates, from memory", paddock("points", file))
        print("`paddock battles import` of 1,000,000 rows, with a 256 MB heap")
        many = import_seconds("10,000 models, every row another pair", file)
        random_battles(130, 1_000_000).to_csv(file, index=False)
        few = import_seconds("130 models", file)
        print(f"  10,000 models take {many / few:.2f} times as long as 130 (target: at most 1.5)")
        met &= many <= 1.5 * few
    sys.exit(0 if met else "A target was missed, or the fits disagree.")


if __name__ == "__main__":
    main()
