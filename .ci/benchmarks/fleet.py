"""A stand-in for a busy namespace on loopback: `DEPLOYMENTS`, each with two replicas that count as vLLM does.

It prints the API server's port, and then each replica's.
"""

import asyncio
import base64
import bisect
import hashlib
import itertools
import json
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

LATENCY = [0.3, 0.5, 0.8, 1, 1.5, 2, 2.5, 5, 10, 15, 20, 30, 40, 50, 60, 120, 240, 480, 960, 1920, 7680]
FIRST = [0.001, 0.005, 0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 20, 40, 80, 160, 640]
BETWEEN = [0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 20, 40, 80]
TOKENS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000]
# Each with its bounds and its typical value.
HISTOGRAMS: dict[str, tuple[list[float], float]] = {
    "e2e_request_latency_seconds": (LATENCY, 1.4),
    "request_queue_time_seconds": (LATENCY, 0.05),
    "request_inference_time_seconds": (LATENCY, 1.3),
    "request_prefill_time_seconds": (LATENCY, 0.1),
    "request_decode_time_seconds": (LATENCY, 1.2),
    "time_to_first_token_seconds": (FIRST, 0.12),
    "inter_token_latency_seconds": (BETWEEN, 0.02),
    "request_time_per_output_token_seconds": (BETWEEN, 0.02),
    "request_prompt_tokens": (TOKENS, 700),
    "request_generation_tokens": (TOKENS, 50),
    "request_max_num_generation_tokens": (TOKENS, 50),
    "request_prefill_kv_computed_tokens": (TOKENS, 400),
    "request_params_max_tokens": (TOKENS, 64),
    "iteration_tokens_total": (TOKENS, 30),
    "request_params_n": ([1, 2, 5, 10, 20], 0.4),
}
COUNTERS = {"prompt_tokens": 700, "generation_tokens": 50, "prefix_cache_queries": 700, "prefix_cache_hits": 300}
Reply = tuple[int, str]


class Replica:
    def __init__(self, name: str, seed: int) -> None:
        self.random = random.Random(seed)
        self.labels = f'engine="0",model_name="{name}"'
        self.rate = self.random.uniform(1, 6)
        self.started = self.counted = time.time()
        self.requests = 0
        self.buckets = {name: [0] * (len(bounds) + 1) for name, (bounds, _) in HISTOGRAMS.items()}
        self.sums = dict.fromkeys([*HISTOGRAMS, *COUNTERS], 0.0)

    def serve(self) -> None:
        while (due := self.counted + self.random.expovariate(self.rate)) < time.time():
            self.counted, size = due, self.random.lognormvariate(0, 0.3)
            self.requests += 1
            for name, (bounds, typical) in HISTOGRAMS.items():
                self.buckets[name][bisect.bisect_left(bounds, typical * size)] += 1
                self.sums[name] += typical * size
            for name, typical in COUNTERS.items():
                self.sums[name] += round(typical * size)

    def answer(self, path: str) -> Reply:
        if path != "/metrics":
            return 200, ""
        self.serve()
        own, lines = self.labels, [f"process_start_time_seconds {self.started}"]
        for name, (bounds, _) in HISTOGRAMS.items():
            lines.append(f"# TYPE vllm:{name} histogram")
            counts = zip([*bounds, "+Inf"], itertools.accumulate(self.buckets[name]), strict=True)
            lines += [f'vllm:{name}_bucket{{{own},le="{bound}"}} {count}.0' for bound, count in counts]
            lines += [f"vllm:{name}_count{{{own}}} {self.requests}.0", f"vllm:{name}_sum{{{own}}} {self.sums[name]}"]
        lines += [f"vllm:{name}_total{{{own}}} {self.sums[name]}" for name in COUNTERS]
        lines += [f"vllm:{name}_created{{{own}}} {self.started}" for name in self.sums]
        for reason in ("stop", "length", "abort", "error", "repetition"):
            count = self.requests if reason == "stop" else 0
            lines.append(f'vllm:request_success_total{{{own},finished_reason="{reason}"}} {count}.0')
        running = round(self.rate * self.random.uniform(0.8, 2))
        lines += [f"vllm:num_requests_running{{{own}}} {running}.0", f"vllm:num_requests_waiting{{{own}}} 0.0"]
        lines.append(f"vllm:kv_cache_usage_perc{{{own}}} {running * self.random.uniform(0.02, 0.04)}")
        return 200, "\n".join(lines) + "\n"


def pod_spec(port: int) -> dict[str, Any]:
    gpu = {"nvidia.com/gpu": "1"}
    server = {"name": "server", "image": "vllm", "ports": [{"containerPort": port}]}
    return {"nodeName": "node", "containers": [{**server, "resources": {"limits": gpu, "requests": gpu}}]}


def listing(kind: str, version: str, items: list[dict[str, Any]]) -> str:
    for item in items:
        item["metadata"] |= {"namespace": "models", "uid": item["metadata"]["name"], "resourceVersion": "1"}
    return json.dumps(
        {"kind": f"{kind}List", "apiVersion": version, "metadata": {"resourceVersion": "1"}, "items": items}
    )


def api(ports: dict[str, list[int]]) -> Callable[[str], Reply]:
    ready = {"phase": "Running", "podIP": "127.0.0.1", "conditions": [{"type": "Ready", "status": "True"}]}
    deployments = [
        {"metadata": {"name": name}, "spec": {"replicas": 2, "template": {"metadata": {}, "spec": pod_spec(its[0])}}}
        for name, its in ports.items()
    ]
    pods = [
        {
            "metadata": {
                "name": f"{name}-7d4-{port}",
                "ownerReferences": [{"kind": "ReplicaSet", "name": f"{name}-7d4"}],
            },
            "spec": pod_spec(port),
            "status": ready,
        }
        for name, its in ports.items()
        for port in its
    ]
    lists = {
        "pods": listing("Pod", "v1", pods),
        "deployments": listing("Deployment", "apps/v1", deployments),
        "events": listing("Event", "v1", []),
        "nodes": listing("Node", "v1", []),
    }

    def answer(path: str) -> Reply:
        resource = path.split("?")[0].rsplit("/", 1)[-1]
        if "/namespaces/gpu-operator/" in path or path.endswith("limit=1"):
            return 200, listing("Pod", "v1", [])
        return (200, lists[resource]) if resource in lists else (404, "{}")

    return answer


async def converse(answer: Callable[[str], Reply], reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while True:
            # As uvicorn does, it drops a connection that has been idle for 5 s.
            first, *rest = (await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 5)).decode().strip().splitlines()
            headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in rest)}
            if key := headers.get("sec-websocket-key"):
                digest = hashlib.sha1((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").encode()).digest()
                writer.write(b"HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n")
                writer.write(b"Sec-WebSocket-Accept: " + base64.b64encode(digest) + b"\r\n\r\n")
                # Nothing changes, so a watch only answers pings until it is closed.
                while (await reader.read(1024))[:1] == b"\x89":
                    writer.write(b"\x8a\x00")
                return
            status, body = answer(first.split()[1])
            kind = "application/json" if body.startswith("{") else "text/plain; version=0.0.4"
            writer.write(
                f"HTTP/1.1 {status} -\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
            )
    except (TimeoutError, asyncio.IncompleteReadError, ConnectionError):
        pass
    finally:
        writer.close()


async def listen(answer: Callable[[str], Reply]) -> int:
    server = await asyncio.start_server(partial(converse, answer), "127.0.0.1", 0)
    return int(server.sockets[0].getsockname()[1])


async def main() -> None:
    names = [f"model-{number:03}" for number in range(int(sys.argv[1]))]
    seeds = itertools.count()
    ports = {name: [await listen(Replica(name, next(seeds)).answer) for _ in range(2)] for name in names}
    print(await listen(api(ports)), *itertools.chain(*ports.values()), flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
