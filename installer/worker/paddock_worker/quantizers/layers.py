"""A checkpoint's layers, and which of them keep their precision."""

import re
from pathlib import Path

from safetensors import SafetensorError, safe_open

# Rounding a router sends tokens to the wrong experts. Whole parts of a name only: gate_proj is an ordinary layer.
ROUTERS = r"(.*\.)?(gate|router|shared_expert_gate)(\..*)?$"
HEAD_AND_EMBEDDINGS = r".*(lm_head|embed).*|(.*\.)?(wte|wpe)$"
VISION_AND_AUDIO = r"(.*\.)?(visual|vision_tower|vision_model|audio_tower|multi_modal_projector)\..*"
KEPT = (HEAD_AND_EMBEDDINGS, ROUTERS, VISION_AND_AUDIO)


def shapes_to_quantize(model: Path) -> dict[str, list[int]]:
    """The shape of every tensor outside the kept layers, read from the shards' headers."""
    shapes = {}
    for shard in model.rglob("*.safetensors"):
        try:
            with safe_open(shard, "pt") as tensors:
                shapes.update({name: tensors.get_slice(name).get_shape() for name in tensors.keys()})
        except SafetensorError as error:
            raise ValueError(f"{shard.name} is not a valid safetensors file") from error
    return {name: shape for name, shape in shapes.items() if not _is_kept(name.removesuffix(".weight"))}


def _is_kept(layer: str) -> bool:
    return any(re.match(pattern, layer) for pattern in KEPT)
