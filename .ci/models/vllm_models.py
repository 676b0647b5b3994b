"""Writes small random models with the starter's tokenizer, for tests of vLLM's protocols and failures."""

import sys
from pathlib import Path

import torch
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM, LlamaForSequenceClassification

SHAPE = {"hidden_size": 128, "intermediate_size": 128, "num_hidden_layers": 1, "num_attention_heads": 2}


def write(starter: Path, folder: Path) -> None:
    torch.manual_seed(1)
    tokenizer = AutoTokenizer.from_pretrained(starter)
    words = {"vocab_size": len(tokenizer), "pad_token_id": tokenizer.pad_token_id}
    models = {
        "reward": LlamaForSequenceClassification(
            LlamaConfig(num_labels=1, max_position_embeddings=256, **SHAPE, **words)
        ),
        "chat": LlamaForCausalLM(LlamaConfig(tie_word_embeddings=True, **SHAPE, **words)),
    }
    for name, model in models.items():
        # Transformers 5 saves the chat template as a file of its own.
        tokenizer.save_pretrained(folder / name)
        model.save_pretrained(folder / name)


if __name__ == "__main__":
    write(Path(sys.argv[1]), Path(sys.argv[2]))
