"""The real model of the slow tests, and how to tell whether a copy of it still works."""

import json

import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM, AutoTokenizer

STARTER = "HuggingFaceTB/SmolLM2-135M-Instruct"
PASSAGE = (
    "Water boils at one hundred degrees Celsius at sea level. Higher up a mountain the air pressure is lower, so water "
    "boils at a lower temperature and food takes longer to cook. A pressure cooker does the opposite: it traps the "
    "steam, which raises the pressure and lets the water become hotter before it boils."
)


def load(folder):
    model, report = AutoModelForCausalLM.from_pretrained(folder, device_map="cpu", output_loading_info=True)
    assert not report["missing_keys"]
    return model


@torch.no_grad()
def loss(model, folder):
    tokens = AutoTokenizer.from_pretrained(folder)(PASSAGE, return_tensors="pt").input_ids
    return model(tokens, labels=tokens).loss.item()


@torch.no_grad()
def scores(folder):
    return load(folder)(torch.arange(100, 132).unsqueeze(0), use_cache=False).logits.flatten().float()


def answer(model, folder, question):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    chat = [{"role": "user", "content": question}]
    prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
    return tokenizer.decode(
        model.generate(**prompt, max_new_tokens=10, do_sample=False)[0, prompt.input_ids.shape[1] :]
    )


def tensors(folder):
    return {name: tensor for shard in folder.glob("*.safetensors") for name, tensor in load_file(shard).items()}


def calibration_file(folder, samples):
    """auto-round drops a text of fewer than 2048 tokens."""
    path = folder / "calibration.json"
    path.write_text(json.dumps([f"Lesson {number}. {PASSAGE} " * 40 for number in range(samples)]))
    return str(path)
