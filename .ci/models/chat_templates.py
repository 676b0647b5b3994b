"""Writes what Transformers makes of real models' chat templates, for ChatTemplatesTest to compare with.

The templates are those that the TRL library ships, which it has copied from the models' repositories.
"""

import json
import sys
from datetime import datetime
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import TemplateError
from transformers.utils.chat_template_utils import render_jinja_template

TOKENS = {"bos_token": "<s>", "eos_token": "</s>"}
AWKWARD = ' It\'s "quoted", {{ not code }} \\n and\u00a0naïve 🙂\n\nwith a break \n'
CONVERSATIONS = [
    [("user", "Hello")],
    [("system", "You are Mara."), ("user", "Lit?"), ("assistant", "Always."), ("user", "Ships?")],
    [("user", AWKWARD), ("assistant", AWKWARD), ("user", "")],
    [("system", AWKWARD), ("assistant", "Welcome."), ("user", "Thanks")],
    [("user", "Why?"), ("assistant", "<think>\nBecause.\n</think>\n\nSo."), ("user", "And? /no_think")],
]


def render(template: str, messages: list[dict[str, str]]) -> str | None:
    """None where the template refuses the conversation, or fails on it."""
    try:
        texts, _ = render_jinja_template([messages], chat_template=template, add_generation_prompt=True, **TOKENS)
    except (TemplateError, TypeError):
        return None
    return str(texts[0])


def cases() -> list[dict[str, object]]:
    found: list[dict[str, object]] = []
    for file in distribution("trl").files or []:
        # The others are TRL's own variants.
        if file.suffix == ".jinja" and "training" not in file.name:
            template = file.read_text(encoding="utf-8")
            for turns in CONVERSATIONS:
                messages = [{"role": role, "content": content} for role, content in turns]
                prompt = render(template, messages)
                found.append({"name": file.stem, "template": template, "messages": messages, "prompt": prompt})
    return found


if __name__ == "__main__":
    document = {"now": datetime.now().isoformat(), "tokens": TOKENS, "cases": cases()}
    Path(sys.argv[1]).write_text(json.dumps(document), encoding="utf-8")
