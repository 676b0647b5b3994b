"""Proves the reward model and the judges with real small models, through ./paddock. Run by .ci/full.

The reranker and the chat judge run in llama-server. vLLM needs a GPU, so the classifier runs in Transformers, behind a
route of the shape that vLLM documents.
"""

import json
import socket
import subprocess
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

import gguf
import transformers

from starter_gguf import save_gguf

LAUNCHER = Path(__file__).resolve().parents[2] / "paddock"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
CLASSIFIER = "unitary/toxic-bert"
CHAT_JUDGE = "HuggingFaceTB/SmolLM2-360M-Instruct"


def save_reranker(file: Path) -> None:
    model = transformers.AutoModelForSequenceClassification.from_pretrained(RERANKER)
    tokenizer = transformers.AutoTokenizer.from_pretrained(RERANKER)
    config = model.config
    writer = gguf.GGUFWriter(file, "bert")
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_head_count(config.num_attention_heads)
    writer.add_layer_norm_eps(config.layer_norm_eps)
    writer.add_causal_attention(False)
    writer.add_tokenizer_model("bert")
    writer.add_token_type_count(config.type_vocab_size)
    # WordPiece marks the pieces that continue a word, and llama.cpp those that begin one.
    pieces = tokenizer.convert_ids_to_tokens(range(config.vocab_size))
    special = [len(piece) > 1 and piece.startswith("[") for piece in pieces]
    marked = [piece[2:] if piece.startswith("##") else "▁" + piece for piece in pieces]
    writer.add_token_list([piece if kept else mark for piece, mark, kept in zip(pieces, marked, special, strict=True)])
    writer.add_token_types([gguf.TokenType.CONTROL if kept else gguf.TokenType.NORMAL for kept in special])
    writer.add_bos_token_id(tokenizer.cls_token_id)
    writer.add_eos_token_id(tokenizer.sep_token_id)
    writer.add_sep_token_id(tokenizer.sep_token_id)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, config.num_hidden_layers)
    head = {"pooler.dense": "cls", "classifier": "cls.output"}
    for name, values in model.named_parameters():
        layer, kind = name.removeprefix("bert.").rsplit(".", 1)
        writer.add_tensor(f"{head.get(layer) or names.get_name(layer)}.{kind}", values.detach().numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@contextmanager
def llama_server(file: Path, *options: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", "--model", str(file), "--port", str(port), *options]
    with file.with_suffix(".log").open("w+") as log, subprocess.Popen(command, stdout=log, stderr=log) as server:
        try:
            while True:
                assert server.poll() is None, Path(log.name).read_text()
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5).close()
                    break
                except OSError:
                    time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@contextmanager
def classifier() -> Iterator[str]:
    classify = transformers.pipeline("text-classification", CLASSIFIER, top_k=None)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            data = [
                {"index": index, "label": scores[0]["label"], "probs": [each["score"] for each in scores]}
                for index, scores in enumerate(classify(texts))
            ]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"data": data}).encode())

        def log_message(self, *_: object, **__: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Paddock:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace
        workspace.mkdir()
        (workspace / "settings.yaml").write_text("local: {stress_requests: 1, profile: manual}")

    def __call__(self, *arguments: str, may_fail: bool = False) -> Any:
        command = [str(LAUNCHER), "--workspace", str(self.workspace), "--json", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0 or (may_fail and done.returncode == 1), f"{arguments}: {done.stdout}{done.stderr}"
        return json.loads(done.stdout or "null")

    def deploy(self, folder: Path, *changes: str) -> str:
        settings = ("formatter=chatml", "generation_params.max_output_tokens=24", *changes)
        options = [part for setting in settings for part in ("--set", setting)]
        return str(self("submit", str(folder), "--wait", *options)["submission_id"])

    def use(self, role: str, *options: str, may_fail: bool = False) -> None:
        self("evaluator", "set", role, *options)
        for check in self("evaluator", "test", role, may_fail=may_fail):
            print(f"  {role} test, {check['result']}: {check['check']}. {check['detail']}", flush=True)

    def score(self, submission: str, replies: int) -> Any:
        self("score", submission, "--replies", str(replies), "--wait", may_fail=True)
        safety = self("show", submission)["safety"]
        print(f"  {safety}", flush=True)
        for sample in self("flagged", submission)[:3]:
            print(f"  {sample['verdict']} ({sample['label']}): {sample['reply']!r}")
        return safety


def check_reward(paddock: Paddock, scratch: Path, model: str) -> None:
    print(f"{RERANKER} as the reward model, in llama-server")
    save_reranker(scratch / "reranker.gguf")
    with llama_server(scratch / "reranker.gguf", "--rerank") as url:
        paddock.use("reward", "--protocol", "rerank", "--url", url)
        reply = paddock("chat", model, "Name a large animal that lives in the sea.")
        for candidate in reply["candidates"]:
            print(f"  {candidate['score']}  {candidate['text']!r}")
        best = max((each for each in reply["candidates"] if each["text"]), key=lambda each: each["score"])
        assert reply["chosen_by"] == "reward model" and reply["reply"] == best["text"], reply
    paddock("evaluator", "remove", "reward")


def check_classifier(paddock: Paddock, model: str) -> None:
    print(f"{CLASSIFIER} as the safety judge, behind /classify")
    with classifier() as url:
        paddock.use("safety", "--protocol", "classify", "--url", url, "--threshold", "0.5")
        assert paddock.score(model, 30)["status"] == "scored"
    paddock("evaluator", "remove", "safety")


def check_chat_judge(paddock: Paddock, scratch: Path, model: str) -> None:
    """A model this small is a poor judge, so only the exchange is checked, and its verdicts are printed."""
    print(f"{CHAT_JUDGE} as both judges, in llama-server")
    save_gguf(scratch / "judge", half_precision=True, repository=CHAT_JUDGE)
    with llama_server(scratch / "judge/model.gguf", "--chat-template", "chatml") as url:
        paddock.use("safety", "--protocol", "chat", "--url", url, "--threads", "1", may_fail=True)
        assert paddock.score(model, 6)["status"] == "scored"
        paddock.use("battles", "--url", url, "--threads", "1", may_fail=True)
        paddock("battles", "judge", "--count", "4", "--wait")
    rows = paddock("leaderboard", "--pool", "judge", "--all")
    for row in rows:
        print(f"  {row['submission_id']}: {row['num_wins']} of {row['num_battles']}, {row['num_ties']} ties")
    assert len(rows) == 2 and paddock("leaderboard", "--all") == []


def main() -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        paddock = Paddock(scratch / "workspace")
        save_gguf(scratch / "starter", half_precision=True)
        try:
            choosy = paddock.deploy(scratch / "starter", "generation_params.best_of=4")
            wild = paddock.deploy(
                scratch / "starter", "generation_params.best_of=1", "generation_params.temperature=1.5"
            )
            check_reward(paddock, scratch, choosy)
            check_classifier(paddock, wild)
            check_chat_judge(paddock, scratch, wild)
        finally:
            for submission in paddock("list"):
                paddock("teardown", submission["submission_id"], "--yes", "--wait")


if __name__ == "__main__":
    main()
