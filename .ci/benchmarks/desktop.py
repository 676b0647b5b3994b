"""Times the installed application from outside, by its pixels on a virtual screen: `IMAGE`, the installed folder."""

import mmap
import os
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from Xlib import XK, X, display
from Xlib.ext import xtest

ROOT = Path(__file__).resolve().parents[2]
JDK = Path(subprocess.check_output(["sh", ROOT / ".mvn/find-jdk.sh"], text=True).strip()) / "bin"
WIDTH, HEIGHT = 1280, 720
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


class Screen:
    def __init__(self, folder: Path, name: str) -> None:
        os.environ["DISPLAY"] = name
        self.input = display.Display(name)
        with (folder / "Xvfb_screen0").open("rb") as file:
            self.frame = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack(">25I", self.frame[:100])
        self.origin = header[0] + 12 * header[19]

    def area(self, x: int, y: int, width: int = 1, height: int = 1) -> bytes:
        starts = (self.origin + 4 * (row * WIDTH + x) for row in range(y, y + height))
        return b"".join(self.frame[start : start + 4 * width] for start in starts)

    def shows(self, point: tuple[int, int], colour: bytes) -> bool:
        return self.area(*point)[:3] == colour

    def click(self, point: tuple[int, int]) -> None:
        xtest.fake_input(self.input, X.MotionNotify, x=point[0], y=point[1])
        self.send(X.ButtonPress, X.ButtonRelease, 1)

    def press(self, key: str) -> None:
        self.send(X.KeyPress, X.KeyRelease, self.input.keysym_to_keycode(XK.string_to_keysym(key)))

    def send(self, down: int, up: int, code: int) -> None:
        xtest.fake_input(self.input, down, code)
        xtest.fake_input(self.input, up, code)
        self.input.sync()

    def until_redrawn(self, box: tuple[int, int, int, int], action: Callable[[], None]) -> float:
        before, start = self.area(*box), time.perf_counter()
        action()
        wait(lambda: self.area(*box) != before)
        return time.perf_counter() - start


def wait(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "The window did not show what was expected."
        time.sleep(0.002)


@contextmanager
def running(*command: object) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def run(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True, stderr=subprocess.DEVNULL)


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


def resident_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def live_mb(pid: int) -> float:
    rows = [line.split() for line in run(JDK / "jcmd", pid, "GC.class_histogram").splitlines()]
    # Fillers are gaps that the collector did not close, and come and go by megabytes.
    return sum(int(row[2]) for row in rows if len(row) > 3 and row[2].isdigit() and ".vm.Filler" not in row[3]) / 1e6


def idle_share(pid: int) -> float:
    def used() -> int:
        return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]))

    time.sleep(60)
    before = used()
    time.sleep(30)
    return (used() - before) / os.sysconf("SC_CLK_TCK") / 30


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


def check(what: str, figure: float, limit: float, unit: str) -> bool:
    print(f"  {what}: {figure:.2f} {unit} (target: under {limit:.2f}){'' if figure < limit else ' MISSED'}", flush=True)
    return figure < limit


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
    with (
        tempfile.TemporaryDirectory() as folder,
        running("Xvfb", "-displayfd", 1, "-noreset", "-screen", 0, f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder) as server,
    ):
        assert server.stdout
        screen = Screen(Path(folder), f":{int(server.stdout.readline())}")
        sys.exit(0 if measure(screen, Path(sys.argv[1]), Path(folder)) else "A target was missed.")


if __name__ == "__main__":
    main()
