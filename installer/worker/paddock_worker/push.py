"""Keeps a quantized copy on the Hub, so that the next submission need not make it again."""

import json
from collections.abc import Mapping
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi

from paddock_worker.checkpoint import RECORD
from paddock_worker.failure import Failure, PermanentFailure, summary
from paddock_worker.files import Snapshot
from paddock_worker.hub import Hub
from paddock_worker.order import Order
from paddock_worker.output import Progress, log
from paddock_worker.reuse import copy_name, is_valid_name

# The Hub puts this file in every new repository.
ATTRIBUTES = ".gitattributes"


def claim(hub: Hub, order: Order) -> str | None:
    """The repository to push to, created and checked before any time goes into quantizing."""
    if not order.hub_organisation:
        return None
    repository = copy_name(order, order.hub_organisation)
    if not is_valid_name(repository):
        log(f"Warning: not pushing to {repository}: it is not a name that the Hub allows (96 characters at most).")
        return None
    try:
        if not hub.ask(repository, lambda api: api.repo_exists(repository)):
            hub.ask(repository, lambda api: api.create_repo(repository, private=True, exist_ok=True))
        if objection := _objection(hub, order, hub.latest(repository)):
            log(f"Warning: not pushing to {repository}: {objection}.")
            return None
        hub.ask(repository, lambda api: api.auth_check(repository, write=True))
    except PermanentFailure as refusal:
        log(refusal.cause)
        raise PermanentFailure(
            f"The Job may not push to {repository}.",
            f"Put an HF_TOKEN that can write to {order.hub_organisation} in the Secret, or clear the organisation.",
        ) from refusal
    return repository


def push(hub: Hub, order: Order, repository: str, paths: Mapping[str, Path]) -> None:
    """Only warns if it fails: the weights are in S3 by now, and the model can be served."""
    try:
        # Checked again, as quantizing can take hours.
        latest = hub.latest(repository)
        if objection := _objection(hub, order, latest):
            log(f"Warning: not pushing to {repository}: {objection}.")
            return
        log(f"Pushing to {repository}.")
        progress = Progress("push", len(paths), "items")
        hub.ask(repository, lambda api: _commit(api, order, latest, paths))
        progress.add(len(paths))
        log(f"Pushed to {repository}.")
    except Exception as error:
        cause = error.cause if isinstance(error, Failure) else summary(error) + "."
        log(f"Warning: the weights are stored, but the push to {repository} failed: {cause}")


def _objection(hub: Hub, order: Order, latest: Snapshot) -> str | None:
    if not hub.is_private(latest.repository):
        return "it is public"
    if all(file.path == ATTRIBUTES for file in latest.files):
        return None
    source = hub.read_object(latest, RECORD).get("source")
    if not source:
        return f"it has content and no {RECORD}"
    return None if source == order.source.repository else f"it was made from {source}"


def _commit(api: HfApi, order: Order, latest: Snapshot, paths: Mapping[str, Path]) -> None:
    record = {"source": order.source.repository, "revision": order.source.commit, "quantization": order.quantization}
    contents: dict[str, Path | bytes] = {**paths, RECORD: json.dumps(record, indent=2).encode()}
    stale = {file.path for file in latest.files} - contents.keys() - {ATTRIBUTES, "README.md"}
    api.create_commit(
        latest.repository,
        [*(CommitOperationAdd(*entry) for entry in contents.items()), *map(CommitOperationDelete, sorted(stale))],
        commit_message=f"Quantize {order.source.repository} at {order.source.commit}",
        parent_commit=latest.commit,
    )
