import pytest

from paddock_worker import quantizers
from support.job import contents
from support.models import QUANTIZED


@pytest.fixture
def quantized_inputs(monkeypatch):
    """Stands in for both quantizers, which tests/full runs for real. Lists what each run was given."""
    inputs = []

    def quantize(order, model, output):
        inputs.append(contents(model))
        (output / "deeper").mkdir(parents=True)
        for name, body in QUANTIZED.items():
            (output / "deeper" / name).write_bytes(body)
        return output / "deeper"

    monkeypatch.setattr(quantizers, "quantize", quantize)
    return inputs
