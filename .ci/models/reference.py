"""Deploys models through ./paddock and compares their greedy output with Transformers'.

Covers the real starter model on the embedded runtime and on llama-server, and one small random model
for each family and number format that the embedded runtime accepts. Run by .ci/full.
"""

import json
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers

from starter_gguf import STARTER, save_gguf

LAUNCHER = Path(__file__).resolve().parents[2] / "paddock"
NEW_TOKENS = 32
PENALTY = 1.8
PROMPTS = [
    "<|im_start|>user\nWhat is the capital of France?<|im_end|>\n<|im_start|>assistant\n",
    "def fibonacci(n):\n    ",
    "Café, naïve, 東京 and 🐎 are",
    # Longer than both DJL's default cut and Jlama's batch.
    " ".join(f"Item {n} is on shelf {n % 7}." for n in range(60)) + " Item 60 is",
]
SMALL = {
    "hidden_size": 96,
    "intermediate_size": 160,
    "num_attention_heads": 6,
    "num_key_value_heads": 2,
    "num_hidden_layers": 2,
    "initializer_range": 0.1,
    "rope_parameters": {"rope_type": "default", "rope_theta": 50_000.0},
}
RANDOM_MODELS: list[tuple[str, torch.dtype, dict[str, Any]]] = [
    ("llama", torch.float32, SMALL),
    ("llama", torch.float16, SMALL),
    ("mistral", torch.bfloat16, SMALL),
    ("qwen2", torch.bfloat16, SMALL),
    ("gpt2", torch.float32, {"n_embd": 64, "n_head": 4, "n_layer": 2, "initializer_range": 0.1}),
]


def paddock(workspace: Path, *arguments: str) -> Any:
    command = [str(LAUNCHER), *arguments, "--json", "--workspace", str(workspace)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise RuntimeError(result.stderr)
    return json.loads(result.stdout)


@contextmanager
def deployed(workspace: Path, source: str, *fields: str) -> Iterator[str]:
    limits = ["generation_params.best_of=2", "generation_params.max_input_tokens=960"]
    options = [f"--set={field}" for field in [*limits, *fields]]
    submission = paddock(workspace, "submit", source, "--wait", *options)
    try:
        yield submission["endpoint"]
    finally:
        paddock(workspace, "teardown", submission["submission_id"], "--yes", "--wait")


def complete(endpoint: str, prompt: str, tokens: int) -> tuple[str, list[float]]:
    body = {"prompt": prompt, "max_tokens": tokens, "temperature": 0, "logprobs": 1}
    request = urllib.request.Request(f"{endpoint}/v1/completions", json.dumps(body).encode())
    with urllib.request.urlopen(request, timeout=300) as response:
        choice = json.load(response)["choices"][0]
    scores = choice["logprobs"]
    return choice["text"], scores.get("token_logprobs") or [t["logprob"] for t in scores["content"]]


def expected(model: Any, tokenizer: Any, prompt: str, tokens: int, penalty: float = 1.0) -> tuple[str, list[float]]:
    inputs = tokenizer(prompt, return_tensors="pt")
    output = model.generate(
        **inputs,
        max_new_tokens=tokens,
        do_sample=False,
        repetition_penalty=penalty,
        output_logits=True,
        return_dict_in_generate=True,
    )
    new = output.sequences[0, inputs.input_ids.shape[1] :]
    scores = [step[0].log_softmax(-1)[token].item() for step, token in zip(output.logits, new, strict=True)]
    return tokenizer.decode(new, skip_special_tokens=True), scores


def compare(name: str, endpoint: str, source: str, tokenizer: Any, tolerance: float, tokens: int = NEW_TOKENS) -> bool:
    model = transformers.AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)
    same, worst = 0, 0.0
    for prompt in PROMPTS:
        text, scores = complete(endpoint, prompt, tokens)
        reference_text, reference_scores = expected(model, tokenizer, prompt, tokens)
        same += text == reference_text
        worst = max(worst, *(abs(a - b) for a, b in zip(scores, reference_scores, strict=False)))
        if text != reference_text:
            print(f"  got {text!r}\n  not {reference_text!r}")
    print(f"{name}: {same} of {len(PROMPTS)} texts identical; log-probabilities within {worst:.1e}", flush=True)
    return same == len(PROMPTS) and worst < tolerance


def penalizes_alike(name: str, workspace: Path, source: str, tokenizer: Any, *fields: str) -> bool:
    """Through `chat`, since each runtime has its own name for the penalty."""
    limits = ["temperature=0", f"repetition_penalty={PENALTY}", "max_output_tokens=8", "stopping_words=[]"]
    options = [f"--set={field}" for field in ["formatter=chatml", *fields]]
    options += [f"--set=generation_params.{limit}" for limit in limits]
    submission = paddock(workspace, "submit", source, "--wait", *options)["submission_id"]
    try:
        chat = paddock(workspace, "chat", submission, "What is the capital of France?")
    finally:
        paddock(workspace, "teardown", submission, "--yes", "--wait")
    model = transformers.AutoModelForCausalLM.from_pretrained(STARTER, dtype=torch.float32)
    plain, penalized = (expected(model, tokenizer, chat["prompt"], 8, penalty)[0].strip() for penalty in (1.0, PENALTY))
    print(f"{name}, penalized: {chat['reply']!r}; Transformers {penalized!r}, or {plain!r} without it", flush=True)
    return bool(chat["reply"].strip() == penalized != plain)


def save_random(folder: Path, family: str, dtype: torch.dtype, shape: dict[str, Any], tokenizer: Any) -> None:
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        family, vocab_size=len(tokenizer), bos_token_id=1, eos_token_id=2, **shape
    )
    model = transformers.AutoModelForCausalLM.from_config(config)
    for name, parameter in model.named_parameters():
        # Biases start at zero, which would hide a runtime that ignores them.
        if name.endswith("bias"):
            torch.nn.init.normal_(parameter, std=0.1)
    model.to(dtype).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def checks(scratch: Path) -> Iterator[bool]:
    workspace = scratch / "workspace"
    tokenizer = transformers.AutoTokenizer.from_pretrained(STARTER)
    for family, dtype, shape in RANDOM_MODELS:
        folder = scratch / f"{family}-{str(dtype).removeprefix('torch.')}"
        save_random(folder, family, dtype, shape, tokenizer)
        with deployed(workspace, str(folder), "runtime=embedded") as endpoint:
            yield compare(f"random {folder.name}", endpoint, str(folder), tokenizer, 1e-3)
        if family != "gpt2":
            with deployed(workspace, str(folder), "quantization=q4"):
                print(f"random {folder.name}, q4: deployed", flush=True)
    with deployed(workspace, STARTER, "runtime=embedded") as endpoint:
        yield compare("starter, embedded", endpoint, STARTER, tokenizer, 1e-3)
    half = scratch / "starter-float16"
    transformers.AutoModelForCausalLM.from_pretrained(STARTER, dtype=torch.float16).save_pretrained(half)
    tokenizer.save_pretrained(half)
    for source in (STARTER, str(half)):
        with deployed(workspace, source, "quantization=q4") as endpoint:
            # Four bits change the numbers, so only the sense is checked.
            answer, _ = complete(endpoint, PROMPTS[0], NEW_TOKENS)
            print(f"{Path(source).name}, q4: {answer!r}", flush=True)
            yield "Paris" in answer
    save_gguf(scratch / "starter-gguf", half_precision=False)
    with deployed(workspace, str(scratch / "starter-gguf")) as endpoint:
        # llama.cpp keeps its attention cache in half precision, so long greedy runs can part ways.
        yield compare("starter, llama-server", endpoint, STARTER, tokenizer, 5e-2, tokens=8)
    yield penalizes_alike("embedded", workspace, STARTER, tokenizer, "runtime=embedded")
    yield penalizes_alike("llama-server", workspace, str(scratch / "starter-gguf"), tokenizer)


def main() -> int:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with tempfile.TemporaryDirectory() as scratch:
        results = list(checks(Path(scratch)))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
