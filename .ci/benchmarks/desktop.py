"""Times the installed application from outside, by its pixels on a virtual screen: `IMAGE`, the installed folder."""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from outside import JDK, Screen, check, cpu_seconds, resident_mb, run, running, virtual_screen, wait
from Xlib import X

STARTS = 7
WHITE, CARD, SELECTED = b"\xff\xff\xff", b"\xfa\xf8\xf6", b"\xff\xf4\xdd"
FIRST_ROW, FIRST_CARD, FILTER = (480, 140), (640, 95), (200, 72)
NEXT_PAGE, OVERVIEW = (1248, 73), (40, 85)
HEADERS = {"id": (350, 108), "p50": (1090, 108), "Elo": (1190, 108)}
ROWS, TITLE = (260, 125, 260, 110), (100, 250, 400, 30)
EMPTY = """
public class Empty {
    public static void main(String[] args) throws Exception {
        javafx.application.Platform.startup(() -> {
            var stage = new javafx.stage.Stage();
            stage.setScene(new javafx.scene.Scene(new javafx.scene.Group(), 1280, 720));
            stage.show();
        });
        if (args.length > 0) { Thread.sleep(3000); System.exit(0); }
    }
}
"""


def empty_application(image: Path, copy: Path) -> Path:
    """The same runtime, jars and options, with a cache of its own."""
    shutil.copytree(image, copy)
    app = copy / "lib/app"
    (copy / "Empty.java").write_text(EMPTY)
    run(JDK / "javac", "-cp", f"{app}/*", "-d", copy / "classes", copy / "Empty.java")
    run(JDK / "jar", "--create", "--file", app / "empty.jar", "-C", copy / "classes", ".")
    launcher = (copy / "bin/paddock").read_text()
    launcher = launcher.replace('paddock.jar" dev.paddock.app.Main', 'paddock.jar:$lib/app/empty.jar" Empty')
    (copy / "bin/rehearse").write_text(
        launcher.replace('"-XX:AOTCache=', '-Dglass.platform=Headless "-XX:AOTCacheOutput=')
    )
    run("sh", copy / "bin/rehearse", "and-exit")
    (copy / "bin/paddock").write_text(launcher)
    return copy / "bin/paddock"


def start_seconds(screen: Screen, command: list[object], point: tuple[int, int], colour: bytes) -> float:
    seconds = []
    for _ in range(STARTS):
        start = time.perf_counter()
        with running(*command):
            wait(lambda: screen.shows(point, colour))
            seconds.append(time.perf_counter() - start)
        wait(lambda: not screen.shows(point, colour))
    return statistics.median(seconds)


def live_mb(pid: int) -> float:
    rows = [line.split() for line in run(JDK / "jcmd", pid, "GC.class_histogram").splitlines()]
    # Fillers are gaps that the collector did not close, and come and go by megabytes.
    return sum(int(row[2]) for row in rows if len(row) > 3 and row[2].isdigit() and ".vm.Filler" not in row[3]) / 1e6


def idle_share(pid: int) -> float:
    time.sleep(60)
    before = cpu_seconds(pid)
    time.sleep(30)
    return (cpu_seconds(pid) - before) / 30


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


def at_work(screen: Screen, pid: int) -> bool:
    screen.input.set_input_focus(screen.input.screen().root.query_pointer().child, X.RevertToParent, X.CurrentTime)
    sorts = [partial(screen.click, at) for at in HEADERS.values() for _ in range(3)] * 2
    met = [check("sort, to the redrawn rows", reaction_ms(screen, sorts), 50, "ms")]
    screen.click(FILTER)
    keys = [partial(screen.press, key) for key in ("q", "BackSpace") * 9]
    met.append(check("filter, to the redrawn rows", reaction_ms(screen, keys), 50, "ms"))
    open_in_turn(screen, 2)
    before = live_mb(pid)
    open_in_turn(screen, 10)
    met.append(check(f"live heap's growth from {before:.0f} MB over 1,000 openings", live_mb(pid) - before, 2, "MB"))
    return all([*met, check("resident after all that", resident_mb(pid), 400, "MB")])


def measure(screen: Screen, image: Path, scratch: Path) -> bool:
    launcher = empty_application(image, scratch / "empty")
    empty = start_seconds(screen, [launcher], FIRST_ROW, WHITE)
    print(f"An empty window: {empty:.2f} s; each start is the median of {STARTS}")
    with running(launcher) as window:
        print(f"  idle: {idle_share(window.pid):.2%} of a core")
    met, start_limit, memory_limit = [], 1.5 * empty, 400.0
    for size in (10_000, 100_000):
        print(f"{size:,} submissions")
        paddock: list[object] = [image / "bin/paddock", "--workspace", scratch / str(size)]
        run(*paddock, "sample", "--submissions", size)
        print(f"  start to the overview: {start_seconds(screen, paddock, FIRST_CARD, CARD):.2f} s")
        (scratch / str(size) / "settings.yaml").write_text("window: {start_screen: submissions}")
        start = start_seconds(screen, paddock, FIRST_ROW, SELECTED)
        met.append(check("start to the table", start, start_limit, "s"))
        with running(*paddock) as window:
            time.sleep(10)
            memory = resident_mb(window.pid)
            met.append(check("resident", memory, memory_limit, "MB"))
            if size == 10_000:
                met.append(at_work(screen, window.pid))
                screen.click(OVERVIEW)
                met.append(check("idle on the overview", 100 * idle_share(window.pid), 1, "% of a core"))
        if size == 10_000:
            seconds = []
            for _ in range(STARTS):
                begun = time.perf_counter()
                assert len(run(*paddock, "list").splitlines()) == size + 1
                seconds.append(time.perf_counter() - begun)
            met.append(check("paddock list", statistics.median(seconds), 1, "s"))
        start_limit, memory_limit = 2 * start, 2 * memory
    return all(met)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, virtual_screen(Path(folder)) as screen:
        sys.exit(0 if measure(screen, Path(sys.argv[1]), Path(folder)) else "A target was missed.")


if __name__ == "__main__":
    main()
