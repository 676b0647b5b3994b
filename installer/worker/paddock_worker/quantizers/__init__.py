"""Makes a quantized copy of a folder. Torch loads only when one of these runs."""

import importlib
import traceback
from pathlib import Path

from paddock_worker.causes import explain
from paddock_worker.failure import PermanentFailure, summary
from paddock_worker.order import Order
from paddock_worker.output import log

NAMES = ("fp8", "w4a16")
# What the libraries raise when a model's shape or configuration is not one they know.
MODEL_ERRORS = (ValueError, LookupError, TypeError, AttributeError, AssertionError, NotImplementedError)


class Unsupported(PermanentFailure):
    def __init__(self, order: Order, reason: str) -> None:
        super().__init__(
            f"{order.source.repository} cannot be quantized to {order.quantization}: {reason}.",
            "Submit it with another quantization, or with none.",
        )


def quantize(order: Order, model: Path, output: Path) -> Path:
    """Returns the folder that holds the result."""
    try:
        quantizer = importlib.import_module(f"{__name__}.{order.quantization}")
    except ImportError as error:
        raise PermanentFailure(
            f"The worker's image cannot load the quantizer: {summary(error)}.",
            "Build the image with the quantize extra.",
        ) from error
    try:
        return Path(quantizer.quantize(order, model, output))
    except MODEL_ERRORS as error:
        log(traceback.format_exc().rstrip())
        raise explain(error) or Unsupported(order, summary(error)) from error
