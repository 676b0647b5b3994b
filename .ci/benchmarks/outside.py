"""Measures a process from outside: by /proc, and by its pixels on a virtual screen."""

import json
import mmap
import os
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from Xlib import XK, X, display
from Xlib.ext import xtest

ROOT = Path(__file__).resolve().parents[2]
JDK = Path(subprocess.check_output(["sh", ROOT / ".mvn/find-jdk.sh"], text=True).strip()) / "bin"
WIDTH, HEIGHT = 1280, 720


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


def resident_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def check(what: str, figure: float, limit: float, unit: str) -> bool:
    print(f"  {what}: {figure:.2f} {unit} (target: under {limit:.2f}){'' if figure < limit else ' MISSED'}", flush=True)
    return figure < limit


def cpu_seconds(pid: int) -> float:
    ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]))
    return ticks / os.sysconf("SC_CLK_TCK")


@contextmanager
def virtual_screen(folder: Path) -> Iterator[Screen]:
    with running("Xvfb", "-displayfd", 1, "-noreset", "-screen", 0, f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder) as server:
        assert server.stdout
        yield Screen(folder, f":{int(server.stdout.readline())}")


@contextmanager
def watched_fleet(paddock: list[object], deployments: int, scratch: Path) -> Iterator[list[str]]:
    """Gives a workspace a stand-in cluster as a target, and yields the addresses of its replicas."""
    with running(sys.executable, Path(__file__).with_name("fleet.py"), deployments) as fleet:
        assert fleet.stdout
        api, *replicas = fleet.stdout.readline().decode().split()
        kubeconfig = {
            "clusters": [{"name": "fleet", "cluster": {"server": f"http://127.0.0.1:{api}"}}],
            "contexts": [{"name": "fleet", "context": {"cluster": "fleet", "user": "fleet"}}],
            "users": [{"name": "fleet", "user": {"token": "unchecked"}}],
        }
        (scratch / "kubeconfig").write_text(json.dumps(kubeconfig))
        where = ["--kubeconfig", scratch / "kubeconfig", "--context", "fleet", "--namespace", "models"]
        run(*paddock, "target", "add", "fleet", *where, "--scrape", "pod-ip")
        yield replicas
