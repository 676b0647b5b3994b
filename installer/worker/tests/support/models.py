"""Files shaped like a model's, for tests that never load them."""

import json
import random

from paddock_worker.bucket import PART_BYTES

SMALL = {"config.json": b'{"model_type": "llama"}', "tokenizer.json": b'{"vocab": 1}', "model.safetensors": b"weights"}
# Three parts, the last one short.
LARGE = SMALL | {"model.safetensors": random.Random(1).randbytes(2 * PART_BYTES + 1234)}
QUANTIZED = {
    "config.json": b'{"quantization_config": {"quant_method": "compressed-tensors"}}',
    "tokenizer.json": SMALL["tokenizer.json"],
    "model.safetensors.index.json": b'{"weight_map": {"a": "one.safetensors", "b": "two.safetensors"}}',
    "one.safetensors": b"first",
    "two.safetensors": b"second",
}


def record(source, revision):
    return {"paddock.json": json.dumps({"source": source, "revision": revision}).encode()}


def without(files, name):
    return {path: body for path, body in files.items() if path != name}
