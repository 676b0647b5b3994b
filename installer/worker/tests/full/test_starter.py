"""Each mode on a real model, from the Hub through MinIO and back into Transformers."""

import json
from dataclasses import asdict

import pytest
import torch
from safetensors.torch import save_file

from paddock_worker import checkpoint
from paddock_worker.hub import Hub
from support.fake_hub import TOKEN
from support.job import contents
from support.starter import STARTER, answer, load, loss, tensors

LAYER = "model.layers.0.mlp.gate_proj"
QUESTION = "What is the capital of France?"


@pytest.fixture(scope="module")
def original_loss(starter):
    return loss(load(starter), starter)


def test_none_from_the_real_hub(job, run_measured, environment, starter):
    del environment["HF_ENDPOINT"]
    hub = Hub(job.clock)
    source = checkpoint.select(hub, hub.latest(STARTER))
    job.order |= {"source": STARTER, "revision": source.commit, "files": [asdict(file) for file in source.files]}
    run_measured("upload", quantization="none")
    folder = run_measured("fetch")[0].scratch
    assert (folder / "model.safetensors").read_bytes() == (starter / "model.safetensors").read_bytes()
    assert "Paris" in answer(load(folder), folder, QUESTION)


@pytest.mark.parametrize(
    ("quantization", "packed", "kind", "scale", "steps", "allowed_rise"),
    [
        ("fp8", "weight", torch.float8_e4m3fn, "weight_scale", 1, 0.1),
        ("w4a16", "qweight", torch.int32, "scales", 30, 0.6),
    ],
)
def test_quantizes_pushes_and_reuses(
    job, run_measured, environment, starter, original_loss, quantization, packed, kind, scale, steps, allowed_rise
):
    environment["HF_TOKEN"] = TOKEN
    job.publish(contents(starter))
    job.order |= {"hub_organisation": "acme", "w4a16_iterations": 0}
    result, _ = run_measured("upload", quantization=quantization)
    assert result.progress("quantize")[-1] == {"step": "quantize", "done": steps, "total": steps, "unit": "items"}
    assert "\x1b" not in result.log
    made = job.stored()

    reused = job.run("upload", quantization=quantization).assert_succeeded()
    assert "Reusing acme/" in reused.log
    assert job.stored() == made

    job.new_scratch()
    folder = job.run("fetch").assert_succeeded().scratch
    weights = tensors(folder)
    assert json.loads(made["config.json"])["quantization_config"]
    assert weights[f"{LAYER}.{packed}"].dtype == kind
    assert torch.equal(*(found["model.embed_tokens.weight"].float() for found in (weights, tensors(starter))))
    model = load(folder)
    quantized_loss = loss(model, folder)
    print(f"Loss {original_loss:.3f} before and {quantized_loss:.3f} after {quantization}")
    assert quantized_loss < original_loss + allowed_rise
    assert "Paris" in answer(model, folder, QUESTION)

    # The same check notices scales that belong to the wrong rows.
    damaged = {name: t.flip(0, 1) if name.endswith(scale) else t.clone() for name, t in weights.items()}
    (folder / "model.safetensors").unlink()
    save_file(damaged, folder / "model.safetensors", {"format": "pt"})
    assert loss(load(folder), folder) > original_loss + allowed_rise
