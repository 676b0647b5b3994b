"""Has the installed application and Prometheus monitor the same 400 replicas: `IMAGE CLASSPATH [MINUTES]`."""

import json
import socket
import sqlite3
import statistics
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from outside import JDK, Screen, check, cpu_seconds, resident_mb, run, running, virtual_screen, watched_fleet

DEPLOYMENTS = 200
WARM_UP_S = 180
SERVING, ROWS = (40, 195), [(330, 164), (330, 191), (330, 218), (330, 245)]
PERIODS = {
    "15m": (875, 310),
    "1h": (918, 310),
    "6h": (955, 310),
    "24h": (995, 310),
    "7d": (1036, 310),
    "30d": (1077, 310),
}
# The times under the last chart that is in sight, which are drawn with its lines.
CHART = (930, 590, 320, 85)


def ask(port: int, route: str) -> dict:
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/api/v1/{route}", data=b"") as reply:
        return json.load(reply)["data"]


def side_by_side(paddock: list[object], replicas: list[str], scratch: Path, minutes: int) -> tuple[bool, float, float]:
    targets = [{"targets": [f"127.0.0.1:{port}" for port in replicas]}]
    config = {"global": {"scrape_interval": "15s"}, "scrape_configs": [{"job_name": "pods", "static_configs": targets}]}
    (scratch / "prometheus.yaml").write_text(json.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = [
        f"--config.file={scratch}/prometheus.yaml",
        f"--storage.tsdb.path={scratch}/tsdb",
        "--web.enable-admin-api",
    ]
    with (
        running("prometheus", *options, f"--web.listen-address=127.0.0.1:{port}") as theirs,
        running(*paddock, "engine") as ours,
    ):
        time.sleep(WARM_UP_S)
        before = [cpu_seconds(process.pid) for process in (ours, theirs)]
        time.sleep(60 * minutes - WARM_UP_S)
        cpu = [
            100 * (cpu_seconds(process.pid) - start) / (60 * minutes - WARM_UP_S)
            for process, start in zip((ours, theirs), before, strict=True)
        ]
        print(f"CPU in the first {WARM_UP_S} s: Paddock {before[0]:.1f} s, Prometheus {before[1]:.1f} s")
        their_resident = resident_mb(theirs.pid)
        print(f"Resident: Paddock {resident_mb(ours.pid):.0f} MB, Prometheus {their_resident:.0f} MB")
        listed = json.loads(run(*paddock, "deployments", "--json"))
        assert [(one["health"], one["ready"]) for one in listed] == [("ok", 2)] * DEPLOYMENTS
        rate = float(ask(port, "query?query=sum(rate(vllm:request_success_total[5m]))")["result"][0]["value"][1])
        print(f"Requests a second: Paddock {sum(one['requests_per_s'] for one in listed):.1f}, Prometheus {rate:.1f}")
        print("Series in Prometheus:", ask(port, "query?query=sum(scrape_samples_scraped)")["result"][0]["value"][1])
        snapshot = scratch / "tsdb/snapshots" / ask(port, "admin/tsdb/snapshot")["name"]
    # Its index is left out, because a longer run would share it among more samples.
    their_mb = sum(file.stat().st_size for file in snapshot.glob("*/chunks/*")) / 1e6 * 1440 / minutes
    return check("CPU, beside Prometheus's", cpu[0], cpu[1], "% of a core"), their_mb, their_resident


def month_on_disk(workspace: Path, classpath: str) -> float:
    """Repeats what was scraped over 30 days, and returns the megabytes of one day at every resolution."""
    run(JDK / "java", "-cp", classpath, "dev.paddock.app.monitoring.MonthOfMetrics", workspace / "paddock.db")
    with closing(sqlite3.connect(workspace / "paddock.db")) as store:
        days = store.execute(
            "SELECT avg(length(points) + length(deployment) + 40) * 86400 / iif(step_s = 15, 3600, 86400)"
            " FROM metric_blocks GROUP BY step_s"
        )
        return DEPLOYMENTS * sum(size for (size,) in days) / 1e6


def in_the_window(screen: Screen, paddock: list[object], their_resident: float) -> list[bool]:
    with running(*paddock) as window:
        time.sleep(20)
        screen.click(SERVING)
        time.sleep(20)
        seconds: dict[str, list[float]] = {period: [] for period in PERIODS}
        for row in ROWS * 2:
            screen.click(row)
            time.sleep(1.5)
            for period, at in PERIODS.items():
                seconds[period].append(screen.until_redrawn(CHART, partial(screen.click, at)))
                time.sleep(1)
        print(f"The slowest single change of range: {1000 * max(map(max, seconds.values())):.0f} ms")
        medians = {period: 1000 * statistics.median(its) for period, its in seconds.items()}
        met = [
            check(f"nine charts of {period}, beside 2.5 times those of 15m", median, 2.5 * medians["15m"], "ms")
            for period, median in medians.items()
        ]
        before = cpu_seconds(window.pid)
        time.sleep(60)
        print(f"The idle window, still scraping: {100 * (cpu_seconds(window.pid) - before) / 60:.1f}% of a core")
        resident = resident_mb(window.pid)
        return [*met, check("the window, resident, beside 1.5 times Prometheus", resident, 1.5 * their_resident, "MB")]


def main() -> None:
    image, classpath, minutes = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]) if len(sys.argv) > 3 else 10
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        scratch = Path(folder)
        paddock: list[object] = [image / "bin/paddock", "--workspace", scratch / "workspace"]
        replicas = stack.enter_context(watched_fleet(paddock, DEPLOYMENTS, scratch))
        cpu_met, their_mb, their_resident = side_by_side(paddock, replicas, scratch, minutes)
        our_mb = month_on_disk(scratch / "workspace", classpath)
        print(f"Disk a day: Paddock {our_mb:.1f} MB, Prometheus {their_mb:.0f} MB")
        met = [cpu_met, check("disk a day, beside a tenth of Prometheus's", our_mb, their_mb / 10, "MB")]
        with virtual_screen(scratch) as screen:
            met += in_the_window(screen, paddock, their_resident)
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
