"""Finds a quantized copy of the source on the Hub."""

from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id

from paddock_worker import checkpoint
from paddock_worker.causes import TokenRejected
from paddock_worker.checkpoint import RECORD
from paddock_worker.failure import PermanentFailure
from paddock_worker.files import Snapshot
from paddock_worker.hub import Hub
from paddock_worker.order import Order
from paddock_worker.output import log


def copy_name(order: Order, organisation: str | None) -> str:
    """Under the organisation, or else beside the source."""
    name = f"{order.source.repository}-{order.quantization.upper()}"
    return f"{organisation}/{name.rpartition('/')[2]}" if organisation else name


def is_valid_name(repository: str) -> bool:
    try:
        validate_repo_id(repository)
    except HFValidationError:
        return False
    return True


def find(hub: Hub, order: Order) -> Snapshot | None:
    for repository in dict.fromkeys([copy_name(order, order.hub_organisation), copy_name(order, None)]):
        try:
            copy = _usable_copy(hub, order, repository)
        except TokenRejected:
            raise
        except PermanentFailure as refusal:
            log(f"Not reusing {repository}: {refusal.cause}")
        except (checkpoint.Incomplete, Unusable) as reason:
            log(f"Not reusing {repository}: it {reason}.")
        else:
            return copy
    return None


class Unusable(Exception):
    """Its message continues a sentence about the repository."""


def _usable_copy(hub: Hub, order: Order, repository: str) -> Snapshot:
    if not is_valid_name(repository):
        raise Unusable("is not a name that the Hub allows (96 characters at most)")
    latest = hub.latest(repository)
    copy = checkpoint.select(hub, latest)
    if not checkpoint.is_quantized(hub, copy):
        raise Unusable("has no quantization_config")
    record = hub.read_object(latest, RECORD)
    source, commit = record.get("source"), record.get("revision")
    # Models of different owners share a name under one organisation. Any commit does not mean any model.
    if source and source != order.source.repository:
        raise Unusable(f"was made from {source}")
    if source and commit == order.source.commit:
        log(f"Reusing {repository}: it is complete and was made from the same commit.")
    elif order.reuse_any_commit:
        log(f"Reusing {repository}: it is complete, and a copy of any commit is allowed.")
    elif source:
        raise Unusable(f"was made from commit {commit}, not {order.source.commit}")
    else:
        raise Unusable(f"has no {RECORD} to say which commit it was made from")
    return copy
