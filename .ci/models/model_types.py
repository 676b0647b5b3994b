"""Prints the model types that the installed vLLM, with its Transformers, loads without a repository's code."""

from transformers import CONFIG_MAPPING
from vllm.transformers_utils.config import _CONFIG_REGISTRY

print(*sorted({*CONFIG_MAPPING.keys(), *_CONFIG_REGISTRY}), sep="\n")
