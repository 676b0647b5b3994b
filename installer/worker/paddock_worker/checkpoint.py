"""Which files of a repository make a model that loads without running its code or unpickling anything."""

from dataclasses import replace

from paddock_worker.files import Snapshot, is_safe
from paddock_worker.hub import Hub

CONFIG = "config.json"
INDEX = "model.safetensors.index.json"
RECORD = "paddock.json"
TOKENIZERS = ("tokenizer.json", "tokenizer.model", "vocab.json")
PLAIN_DATA = (".json", ".txt", ".jinja", ".model", ".tiktoken")


class Incomplete(Exception):
    """Its message continues a sentence about the repository."""


def select(hub: Hub, snapshot: Snapshot) -> Snapshot:
    if not snapshot.find(CONFIG):
        raise Incomplete(f"has no {CONFIG}")
    if not any(snapshot.find(name) for name in TOKENIZERS):
        raise Incomplete("has no tokenizer")
    shards = _shards(hub, snapshot)
    for shard in sorted(shards):
        if not shard.endswith(".safetensors") or not is_safe(shard):
            raise Incomplete(f"names {shard!r} as a shard, which is not a safetensors file of its own")
        if not snapshot.find(shard):
            raise Incomplete(f"has no {shard}")
    files = (file for file in snapshot.files if file.path in shards or _is_plain_data(file.path))
    return replace(snapshot, files=tuple(files))


def is_quantized(hub: Hub, snapshot: Snapshot) -> bool:
    config = hub.read_object(snapshot, CONFIG)
    parts = (config, config.get("text_config"))
    return any(isinstance(part, dict) and part.get("quantization_config") for part in parts)


def _shards(hub: Hub, snapshot: Snapshot) -> set[str]:
    if not snapshot.find(INDEX):
        return {"model.safetensors"}
    weight_map = hub.read_object(snapshot, INDEX).get("weight_map")
    if not weight_map or not isinstance(weight_map, dict):
        raise Incomplete(f"has a damaged {INDEX}")
    return {str(shard) for shard in weight_map.values()}


def _is_plain_data(path: str) -> bool:
    return path.endswith(PLAIN_DATA) and path != RECORD and "/" not in path and is_safe(path)
