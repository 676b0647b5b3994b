import json

import pytest

from support.job import SOURCE
from support.models import QUANTIZED, SMALL, record, without

COPY = QUANTIZED | {"one.safetensors": b"FIRST"}


@pytest.fixture
def recorded(job, quantized_inputs):
    job.publish(SMALL)
    job.order["quantization"] = "fp8"
    return record(SOURCE, job.order["revision"])


@pytest.mark.parametrize(("quantization", "name"), [("fp8", "maker/model-FP8"), ("w4a16", "maker/model-W4A16")])
def test_reuses_a_complete_copy_of_the_same_commit(job, hub, recorded, quantized_inputs, quantization, name):
    hub.add(name, COPY | recorded | {"model.py": b"#", "old.bin": b".", "extra.safetensors": b"."})
    assert f"Reusing {name}" in job.run("upload", quantization=quantization).assert_succeeded().log
    assert job.stored() == COPY
    assert not quantized_inputs
    manifest = json.loads(job.objects()["manifest.json"])
    assert (manifest["source"], manifest["revision"]) == (SOURCE, job.order["revision"])
    assert manifest["quantization"] == quantization


def test_looks_under_the_organisation_and_then_beside_the_source(job, hub, recorded):
    hub.add("maker/model-FP8", COPY | recorded)
    assert "Reusing maker/model-FP8" in job.run("upload", hub_organisation="acme").assert_succeeded().log
    ours = QUANTIZED | {"one.safetensors": b"OURS!"}
    hub.add("acme/model-FP8", ours | recorded)
    job.run("upload", hub_organisation="acme").assert_succeeded()
    assert job.stored() == ours


def test_pins_the_copy_while_it_streams(job, hub, recorded):
    copy = hub.add("maker/model-FP8", COPY | recorded)

    def move_the_branch(request):
        copy.commit(QUANTIZED)
        return hub.answer(request)

    hub.interfere("GET", "paddock.json", move_the_branch)
    job.run("upload").assert_succeeded()
    assert job.stored() == COPY


@pytest.mark.parametrize(
    ("other", "reason"), [(record(SOURCE, "older"), "was made from commit older"), ({}, "has no paddock.json")]
)
def test_a_copy_of_another_or_unknown_commit_needs_permission(job, hub, recorded, other, reason):
    hub.add("maker/model-FP8", COPY | other)
    assert reason in job.run("upload").assert_succeeded().log
    assert job.stored() == QUANTIZED
    job.run("upload", reuse_any_commit=True).assert_succeeded()
    assert job.stored() == COPY


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (without(COPY, "two.safetensors"), "has no two.safetensors"),
        (without(COPY, "model.safetensors.index.json"), "has no model.safetensors"),
        (without(COPY, "tokenizer.json"), "has no tokenizer"),
        (without(COPY, "config.json"), "has no config.json"),
        (COPY | {"config.json": b"{}"}, "has no quantization_config"),
        (COPY | {"model.safetensors.index.json": b"{"}, "has a damaged model.safetensors.index.json"),
        (COPY | record("rival/model", "any"), "was made from rival/model"),
    ],
)
def test_never_reuses_an_incomplete_copy_or_another_model(job, hub, recorded, quantized_inputs, files, reason):
    hub.add("maker/model-FP8", recorded | files)
    log = job.run("upload", reuse_any_commit=True).assert_succeeded().log
    assert f"Not reusing maker/model-FP8: it {reason}" in log
    assert quantized_inputs == [SMALL]
    assert job.stored() == QUANTIZED


def test_quantizes_when_the_copy_is_gated(job, hub, recorded):
    hub.add("maker/model-FP8", COPY | recorded, gated=True)
    assert "is gated" in job.run("upload").assert_succeeded().log
    assert job.stored() == QUANTIZED


def test_an_outage_is_not_taken_for_a_missing_copy(job, hub, recorded):
    hub.add("maker/model-FP8", COPY | recorded)
    hub.fail("GET", "model-FP8", 502, times=3)
    job.run("upload").assert_succeeded()
    assert job.stored() == COPY


def test_the_quantizer_gets_neither_code_nor_pickles(job, quantized_inputs):
    job.publish(SMALL | {"modeling.py": b"#", "pytorch_model.bin": b"."})
    job.run("upload", quantization="fp8").assert_succeeded()
    assert quantized_inputs == [SMALL]
