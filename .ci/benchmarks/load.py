"""Sets `paddock stress` beside hey, k6 and GuideLLM: on a server whose delays are known, and on llama-server."""

import csv
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starter_gguf import save_gguf

ROOT = Path(__file__).resolve().parents[2]
PROMPT = "Tell me a story about a horse."
BODY = json.dumps({"model": "delay", "prompt": PROMPT, "max_tokens": 64})
RUNS = 3
SECONDS = 15
STREAMS = 1000
OFFLINE = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


@dataclass
class Server:
    url: str
    pid: int

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def output(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), env=os.environ | OFFLINE, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr[-2000:]}")
    return done.stdout


@contextmanager
def delay_server(delay_ms: int, tokens: int = 1, gap_ms: int = 0) -> Iterator[Server]:
    java = output("sh", ROOT / ".mvn/find-jdk.sh").strip() + "/bin/java"
    command = [java, "-cp", f"{ROOT}/app/target/test-classes", "dev.paddock.app.benchmark.DelayServer"]
    with subprocess.Popen([*command, *map(str, (delay_ms, tokens, gap_ms))], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield Server(f"http://127.0.0.1:{int(process.stdout.readline())}", process.pid)
        finally:
            process.kill()


@contextmanager
def llama_server(model: Path) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", "--model", str(model), "--alias", "delay", "--port", str(port), "--threads", "1"]
    with subprocess.Popen([*command, "--ignore-eos", "--predict", "32"], stderr=subprocess.DEVNULL) as process:
        try:
            url = f"http://127.0.0.1:{port}"
            output("curl", "--fail", "--retry", 60, "--retry-delay", 1, "--retry-all-errors", f"{url}/health")
            yield Server(url, process.pid)
        finally:
            process.kill()


def paddock(server: Server, options: str) -> Any:
    return json.loads(output(ROOT / "paddock", "stress", "--url", server.url, "--json", *options.split()))


def hey(server: Server, options: str) -> list[float]:
    post = ["-m", "POST", "-T", "application/json", "-d", BODY, "-o", "csv"]
    rows = csv.DictReader(output("hey", *options.split(), *post, f"{server.url}/v1/completions").splitlines())
    return [float(row["response-time"]) for row in rows if row["status-code"] == "200"]


def k6(server: Server, options: str) -> Any:
    Path("k6.js").write_text(
        "import http from 'k6/http';\n"
        f"export default () => {{ http.post('{server.url}/v1/completions', {json.dumps(BODY)}); }};\n"
    )
    quiet = ["--no-usage-report", "--quiet", "--summary-trend-stats", "med,p(99)", "--summary-export", "k6.json"]
    output("k6", "run", *quiet, *options.split(), "k6.js")
    return json.loads(Path("k6.json").read_text())["metrics"]


def guidellm(server: Server, streams: int, limit: str, *, stream: bool = False) -> Any:
    output(
        *("guidellm", "run", "--disable-console", "--backend"),
        f"kind=openai_http,target={server.url},model=delay,request_format=/v1/completions,stream={json.dumps(stream)}",
        *("--profile", f"kind=concurrent,streams={streams}", "--constraint", limit),
        *("--data", "kind=text_file,path=prompts.txt", "--output", "kind=json,path=guidellm.json"),
    )
    metrics = json.loads(Path("guidellm.json").read_text())["benchmarks"][0]["metrics"]
    return {
        name: value["successful"]
        for name, value in metrics.items()
        if isinstance(value, dict) and "successful" in value
    }


def is_accurate() -> bool:
    print(f"A server that takes 50 ms, 16 at a time, 4,000 requests: p50 / p99 in ms, {RUNS} runs in turn")
    runs: dict[str, list[tuple[float, float]]] = {"Paddock": [], "hey": []}
    with delay_server(50) as server:
        hey(server, "-n 20000 -c 200")
        for _ in range(RUNS):
            ranks = paddock(server, "--concurrency 16 --requests 4000")["percentiles"]
            runs["Paddock"].append((ranks["50"] * 1000, ranks["99"] * 1000))
            cuts = statistics.quantiles(hey(server, "-n 4000 -c 16"), n=100, method="inclusive")
            runs["hey"].append((cuts[49] * 1000, cuts[98] * 1000))
        durations = k6(server, "--vus 16 --iterations 4000")["http_req_duration"]
        runs["k6"] = [(durations["med"], durations["p(99)"])]
        ranks = guidellm(server, 16, "kind=max_requests,count=4000")["request_latency"]["percentiles"]
        runs["GuideLLM"] = [(ranks["p50"] * 1000, ranks["p99"] * 1000)]
    for name, figures in runs.items():
        print(f"  {name}: " + ", ".join(f"{p50:.1f} / {p99:.1f}" for p50, p99 in figures))
    return all(
        abs(statistics.median(ours) - statistics.median(theirs))
        <= max(0.02 * statistics.median(theirs), max(theirs) - min(theirs))
        for ours, theirs in zip(zip(*runs["Paddock"], strict=True), zip(*runs["hey"], strict=True), strict=True)
    )


def holds_streams() -> bool:
    with delay_server(200, tokens=51, gap_ms=100) as server:
        result = paddock(server, f"--stream --concurrency {STREAMS} --requests {3 * STREAMS}")
        with urllib.request.urlopen(f"{server.url}/peak") as answer:
            peak = int(answer.read())
    first, between = (result[name]["percentiles"]["50"] * 1000 for name in ("first_token", "inter_token"))
    print(f"Streams with a first token after 200 ms and 50 more 100 ms apart: the server held {peak} at once")
    print(f"  {result['failed']} failed; p50 of the first token {first:.1f} ms, between tokens {between:.1f} ms")
    return bool(peak == STREAMS and result["failed"] == 0)


def is_fast() -> bool:
    print(f"A server that answers at once, 32 at a time, for {SECONDS} s: median of {RUNS} runs")
    tools: dict[str, Callable[[Server], float]] = {
        "Paddock": lambda at: paddock(at, f"--concurrency 32 --duration {SECONDS}")["throughput"],
        "hey": lambda at: len(hey(at, f"-c 32 -z {SECONDS}s")) / SECONDS,
        "k6": lambda at: k6(at, f"--vus 32 --duration {SECONDS}s")["http_reqs"]["rate"],
        "GuideLLM": lambda at: guidellm(at, 32, f"kind=max_duration,seconds={SECONDS}")["requests_per_second"]["mean"],
    }
    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in tools}
    with delay_server(0) as server:
        hey(server, "-n 100000 -c 32")
        for _ in range(RUNS):
            for name, run in tools.items():
                before = server.cpu_seconds()
                runs[name].append((run(server), (server.cpu_seconds() - before) / SECONDS))
    top = {name: sorted(figures)[RUNS // 2] for name, figures in runs.items()}
    for name, (rate, cpu) in top.items():
        print(f"  {name}: {rate:,.0f} requests/s; the server used {cpu:.0%} of a core")
    return top["Paddock"][0] >= max(0.75 * top["hey"][0], top["k6"][0], 5 * top["GuideLLM"][0])


def compare_on_llama() -> None:
    print("llama-server with the starter model, 40 streams of 32 tokens, one at a time: p50 in ms")
    save_gguf(Path("starter"), half_precision=True)
    with llama_server(Path("starter/model.gguf")) as server:
        options = "--stream --verbatim --prompts prompts.txt --output-tokens 32 --warm-up 3 --requests 40"
        ours = paddock(server, options)
        theirs = guidellm(server, 1, "kind=max_requests,count=40", stream=True)
    for name, mine, other, scale in (
        ("latency", ours, "request_latency", 1000),
        ("first token", ours["first_token"], "time_to_first_token_ms", 1),
        ("between tokens", ours["inter_token"], "inter_token_latency_ms", 1),
    ):
        print(
            f"  {name}: Paddock {mine['percentiles']['50'] * 1000:.1f}, "
            f"GuideLLM {theirs[other]['percentiles']['p50'] * scale:.1f}"
        )


def main() -> None:
    output(ROOT / "paddock", "--version")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("prompts.txt").write_text(f"{PROMPT}\n" * 10_000)
        met = [is_accurate(), holds_streams(), is_fast()]
        compare_on_llama()
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
