"""Sets an endpoint beside LiteLLM's proxy and Traefik, in front of one server that answers at once."""

import json
import os
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RUNS = 3
SECONDS = 5
CALLERS = 32
STREAMS = 1000
# The first fits max_input_tokens by its bytes alone, and the second has to be counted by the server.
PROMPTS = {"short": "Tell me a story about a horse.", "4 kB": "Tell me a story about a horse. " * 130}
QUIET = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_TELEMETRY": "False", "LITELLM_LOG": "ERROR"}


@dataclass
class Proxy:
    url: str
    key: str = "unused"


def output(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr[-2000:]}")
    return done.stdout


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


@contextmanager
def running(health: str, *command: object) -> Iterator[None]:
    deadline = time.monotonic() + 90
    with (
        Path("servers.log").open("a") as log,
        subprocess.Popen(list(map(str, command)), env=os.environ | QUIET, stdout=log, stderr=log) as process,
    ):
        try:
            while subprocess.run(["curl", "--fail", "--silent", health], capture_output=True).returncode:
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"{health} does not answer:\n{Path('servers.log').read_text()[-2000:]}")
                time.sleep(0.3)
            yield
        finally:
            process.terminate()


def paddock(stack: ExitStack, model: Path) -> tuple[Proxy, str]:
    """The delay server stands in for vLLM, so Paddock deploys it as it would any. Also gives that server's URL."""
    java = output("sh", ROOT / ".mvn/find-jdk.sh").strip() + "/bin/java"
    server = f"'{java}' -XX:+UseSerialGC -cp '{ROOT}/app/target/test-classes' dev.paddock.app.benchmark.DelayServer"
    Path("vllm").write_text(f'#!/bin/sh\nexec {server} 0 20 500 "$8" "$2"\n')
    Path("vllm").chmod(0o755)
    Path("settings.yaml").write_text(f"local: {{vllm: '{Path('vllm').resolve()}', profile: manual}}")
    command = [ROOT / "paddock", "--workspace", Path.cwd()]
    spec = "--set runtime=vllm --set best_of=1 --set formatter=chatml".split()
    version = json.loads(output(*command, "submit", model, *spec, "--wait", "--json"))
    stack.callback(output, *command, "teardown", version["submission_id"], "--yes", "--wait")
    output(*command, "endpoint", "create", "delay", version["submission_id"])
    stack.callback(output, *command, "endpoint", "remove", "delay", "--yes")
    key = output(*command, "token", "create", "benchmark", "--role", "client", "--rate", 100_000).strip()
    address = f"127.0.0.1:{free_port()}"
    stack.enter_context(running(f"http://{address}/health", *command, "engine", "--listen", address))
    return Proxy(f"http://{address}", key), version["endpoint"]


def traefik(stack: ExitStack, server: str) -> Proxy:
    router = {"rule": "PathPrefix(`/`)", "service": "delay"}
    service = {"loadBalancer": {"servers": [{"url": server}]}}
    Path("routes.yaml").write_text(json.dumps({"http": {"routers": {"all": router}, "services": {"delay": service}}}))
    address = f"127.0.0.1:{free_port()}"
    settings = {
        "entryPoints": {"web": {"address": address}},
        "providers": {"file": {"filename": "routes.yaml"}},
        "global": {"checkNewVersion": False, "sendAnonymousUsage": False},
    }
    Path("traefik.yaml").write_text(json.dumps(settings))
    stack.enter_context(running(f"http://{address}/v1/models", "traefik", "--configFile=traefik.yaml"))
    return Proxy(f"http://{address}")


def litellm(stack: ExitStack, server: str) -> Proxy:
    backend = {"model": "openai/delay", "api_base": f"{server}/v1", "api_key": "unused"}
    key = "sk-" + os.urandom(16).hex()
    models = [{"model_name": "delay", "litellm_params": backend}]
    Path("litellm.yaml").write_text(json.dumps({"model_list": models, "general_settings": {"master_key": key}}))
    port = free_port()
    options = ["--config", "litellm.yaml", "--host", "127.0.0.1", "--port", port, "--num_workers", os.cpu_count()]
    stack.enter_context(running(f"http://127.0.0.1:{port}/health/liveliness", "litellm", *options))
    return Proxy(f"http://127.0.0.1:{port}", key)


def body(prompt: str, *, stream: bool = False) -> str:
    return json.dumps({"model": "delay", "messages": [{"role": "user", "content": prompt}], "stream": stream})


def wrk(proxy: Proxy, prompt: str, callers: int, seconds: int) -> tuple[float, float]:
    """The median in ms, and the requests a second."""
    Path("post.lua").write_text(
        f"wrk.method = 'POST'\nwrk.body = [==[{body(prompt)}]==]\n"
        "done = function(_, latency) print('median ' .. latency:percentile(50)) end"
    )
    headers = ["-H", "Content-Type: application/json", "-H", f"Authorization: Bearer {proxy.key}"]
    load = ["-t1", f"-c{callers}", f"-d{seconds}", "--timeout", 30, "-s", "post.lua"]
    report = output("wrk", *load, *headers, f"{proxy.url}/v1/chat/completions")
    figures = re.search(r"Requests/sec:\s*(\S+).*median (\d+)", report, re.DOTALL)
    if not figures or "Non-2xx" in report or "Socket errors" in report:
        sys.exit(f"Requests to {proxy.url} failed:\n{report}")
    return int(figures[2]) / 1000, float(figures[1])


def is_quick(proxies: dict[str, Proxy], prompt: str) -> bool:
    for name, proxy in proxies.items():
        wrk(proxy, prompt, CALLERS, (4 if name == "Paddock" else 1) * SECONDS)  # Java compiles as it runs.
    runs = [
        {
            name: (wrk(proxy, prompt, 1, 2)[0], wrk(proxy, prompt, CALLERS, SECONDS)[1])
            for name, proxy in proxies.items()
        }
        for _ in range(RUNS)
    ]
    median = {name: statistics.median(run[name][0] for run in runs) for name in proxies}
    rate = {name: statistics.median(run[name][1] for run in runs) for name in proxies}
    for name in proxies:
        print(f"  {name}: adds {median[name] - median['Direct']:.2f} ms, {rate[name]:,.0f} requests a second")
    added = {name: median[name] - median["Direct"] for name in proxies}
    return added["Paddock"] <= added["LiteLLM"] / 15 and rate["Paddock"] >= max(
        5 * rate["LiteLLM"], rate["Traefik"] / 2
    )


def holds_streams(proxy: Proxy, server: str) -> bool:
    urllib.request.urlopen(f"{server}/peak").close()
    headers = ["-T", "application/json", "-H", f"Authorization: Bearer {proxy.key}"]
    load = ["-n", STREAMS, "-c", STREAMS, "-t", 60, "-m", "POST", "-d", body(PROMPTS["short"], stream=True)]
    report = output("hey", *load, *headers, f"{proxy.url}/v1/chat/completions")
    with urllib.request.urlopen(f"{server}/peak") as reply:
        peak = int(reply.read())
    whole = f"[200]\t{STREAMS} responses" in report and "Error distribution" not in report
    fastest, slowest = (float(re.findall(rf"{word}:\s*(\S+)", report)[0]) for word in ("Fastest", "Slowest"))
    print(f"{peak} streams of 9.5 s at once took {fastest:.1f} to {slowest:.1f} s; all answered: {whole}")
    return whole and peak >= STREAMS and fastest >= 9.5


def main(model: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        os.chdir(folder)
        ours, server = paddock(stack, model)
        proxies = {
            "Direct": Proxy(server),
            "Paddock": ours,
            "Traefik": traefik(stack, server),
            "LiteLLM": litellm(stack, server),
        }
        met = []
        for name, prompt in PROMPTS.items():
            print(f"A {name} prompt: the median of one caller, and the rate of {CALLERS}; medians of {RUNS} runs")
            met.append(is_quick(proxies, prompt))
        return all([*met, holds_streams(ours, server)])


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]).resolve()) else "A target was missed.")
