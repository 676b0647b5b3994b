"""Sets this build beside the release, timed from outside: `IMAGE RELEASE_IMAGE RELEASE_CHECKOUT`."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from outside import (
    JDK,
    ROOT,
    Screen,
    check,
    cpu_seconds,
    resident_mb,
    run,
    running,
    virtual_screen,
    wait,
    watched_fleet,
)
from Xlib import X

RUNS = 7
SELECTED = b"\xff\xf4\xdd"
FIRST_ROW, FILTER, NEXT_PAGE, SERVING = (400, 128), (200, 72), (1204, 73), (40, 195)
HEADERS = {"id": (350, 110), "p50": (1070, 110), "Elo": (1170, 110)}
ROWS, TITLE = (260, 125, 260, 110), (100, 285, 400, 30)


def medians(*measures: Callable[[], float]) -> list[float]:
    """They take turns, so that a slow minute of the machine falls on all alike."""
    rounds = [[measure() for measure in measures] for _ in range(RUNS)]
    return [statistics.median(figures) for figures in zip(*rounds, strict=True)]


def sample(image: Path, folder: Path, size: int) -> list[object]:
    paddock: list[object] = [image / "bin/paddock", "--workspace", folder]
    run(*paddock, "sample", "--submissions", size)
    (folder / "settings.yaml").write_text("window: {start_screen: submissions}")
    return paddock


def start_seconds(screen: Screen, paddock: list[object]) -> float:
    start = time.perf_counter()
    with running(*paddock):
        wait(lambda: screen.shows(FIRST_ROW, SELECTED))
        seconds = time.perf_counter() - start
    wait(lambda: not screen.shows(FIRST_ROW, SELECTED))
    return seconds


def wall_seconds(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def command_cpu_seconds(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def live_mb(pid: int) -> float:
    rows = [line.split() for line in run(JDK / "jcmd", pid, "GC.class_histogram").splitlines()]
    # Fillers are gaps that the collector did not close, and come and go by megabytes.
    return sum(int(row[2]) for row in rows if len(row) > 3 and row[2].isdigit() and ".vm.Filler" not in row[3]) / 1e6


def reaction_ms(screen: Screen, actions: Sequence[Callable[[], None]]) -> float:
    seconds = []
    for action in actions:
        seconds.append(screen.until_redrawn(ROWS, action))
        time.sleep(0.6)
    return statistics.median(seconds) * 1000


def open_in_turn(screen: Screen, pages: int) -> None:
    for _ in range(pages):
        screen.click(FIRST_ROW)
        time.sleep(0.5)
        for _ in range(99):
            screen.until_redrawn(TITLE, lambda: screen.press("Down"))
        screen.click(NEXT_PAGE)
        time.sleep(0.5)


def at_work(screen: Screen, paddock: list[object]) -> bool:
    with running(*paddock) as window:
        time.sleep(5)
        focus = screen.input.screen().root.query_pointer().child
        screen.input.set_input_focus(focus, X.RevertToParent, X.CurrentTime)
        sorts = [partial(screen.click, at) for at in HEADERS.values() for _ in range(3)] * 2
        print(f"  sort, to the redrawn rows: {reaction_ms(screen, sorts):.0f} ms")
        screen.click(FILTER)
        keys = [partial(screen.press, key) for key in ("q", "BackSpace") * 9]
        print(f"  filter, to the redrawn rows: {reaction_ms(screen, keys):.0f} ms")
        open_in_turn(screen, 2)
        before = live_mb(window.pid)
        open_in_turn(screen, 4)
        print(f"  resident after all that: {resident_mb(window.pid):.0f} MB")
        return check(
            "live heap after 400 more openings, beside 1.05 times before", live_mb(window.pid), 1.05 * before, "MB"
        )


def percent_of_a_core(pid: int, seconds: int) -> float:
    before = cpu_seconds(pid)
    time.sleep(seconds)
    return 100 * (cpu_seconds(pid) - before) / seconds


def idle_on_serving(screen: Screen, image: Path, scratch: Path) -> bool:
    paddock: list[object] = [image / "bin/paddock", "--workspace", scratch / "serving"]
    with watched_fleet(paddock, 50, scratch), running(*paddock) as window:
        time.sleep(10)
        screen.click(SERVING)
        time.sleep(110)
        print(f"  idle on Serving with 50 deployments, in minute 3: {percent_of_a_core(window.pid, 60):.2f}% of a core")
        # What runs only every 15 s keeps Java's compiler busy for a quarter of an hour.
        time.sleep(12 * 60)
        return check("the same in minutes 16 to 20", percent_of_a_core(window.pid, 5 * 60), 3, "% of a core")


def measure(screen: Screen, image: Path, release: Path, checkout: Path, scratch: Path) -> bool:
    ours, theirs = sample(image, scratch / "ours", 10_000), sample(release, scratch / "theirs", 10_000)
    start, released = medians(partial(start_seconds, screen, ours), partial(start_seconds, screen, theirs))
    met = [check(f"start to the table, beside 1.25 times the release's {released:.2f} s", start, 1.25 * released, "s")]

    launchers = [[root / "paddock", "--workspace", scratch / root.name, "list"] for root in (ROOT, checkout)]
    cpu, released = medians(*(partial(command_cpu_seconds, *launcher) for launcher in launchers))
    met.append(check(f"CPU of ./paddock list, beside half the release's {released:.2f} s", cpu, released / 2, "s"))

    few = sample(image, scratch / "few", 100)
    large, small, released = medians(*(partial(wall_seconds, *one, "list", "--json") for one in (ours, few, theirs)))
    print(f"  list --json of 10,000 in the release: {released:.2f} s")
    met.append(check(f"list --json of 10,000, beside twice the {small:.2f} s of 100", large, 2 * small, "s"))
    return all([*met, at_work(screen, ours), idle_on_serving(screen, image, scratch)])


def main() -> None:
    image, release, checkout = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder, virtual_screen(Path(folder)) as screen:
        sys.exit(0 if measure(screen, image, release, checkout, Path(folder)) else "A target was missed.")


if __name__ == "__main__":
    main()
