"""Steady load from the official OpenAI client, with its retries off: MODEL BASE_URL...

It prints one line of JSON for each request, and ends when its input does. The key is in OPENAI_API_KEY.
"""

import itertools
import json
import sys
import threading
import time

from openai import OpenAI, OpenAIError
from openai.types.chat import ChatCompletionMessageParam

CALLERS = 4
PAUSE_SECONDS = 0.1
MESSAGES: list[ChatCompletionMessageParam] = [{"role": "user", "content": "Tell me a story."}]
stop = threading.Event()
printing = threading.Lock()


def ask(client: OpenAI, model: str, *, stream: bool) -> dict[str, object]:
    outcome: dict[str, object] = {"began": time.time(), "version": None, "error": None}
    try:
        if stream:
            ending = None
            for chunk in client.chat.completions.create(model=model, messages=MESSAGES, max_tokens=8, stream=True):
                outcome["version"] = chunk.model
                ending = chunk.choices[0].finish_reason
            outcome["error"] = None if ending else "the stream has no end"
        else:
            outcome["version"] = client.chat.completions.create(model=model, messages=MESSAGES, max_tokens=8).model
    except (OpenAIError, OSError) as error:
        outcome["error"] = repr(error)
    return outcome


def call(model: str, urls: list[str]) -> None:
    clients = [OpenAI(base_url=url, max_retries=0) for url in urls]
    for stream, client in itertools.cycle(itertools.product([False, True], clients)):
        outcome = ask(client, model, stream=stream)
        with printing:
            print(json.dumps(outcome), flush=True)
        if stop.wait(PAUSE_SECONDS):
            return


if __name__ == "__main__":
    threads = [threading.Thread(target=call, args=(sys.argv[1], sys.argv[2:])) for _ in range(CALLERS)]
    for thread in threads:
        thread.start()
    # A caller that has crashed must not pass for one that saw no failure.
    sys.stdin.read()
    crashed = not all(thread.is_alive() for thread in threads)
    stop.set()
    sys.exit(crashed)
