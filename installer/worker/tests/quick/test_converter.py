"""The two commands that run before and after the user's MKML converter."""

import json
import shutil

import pytest

from support.job import SOURCE, contents
from support.models import SMALL


@pytest.fixture(autouse=True)
def order_with_profile(job):
    job.publish(SMALL)
    job.order["quantization"] = "s0"


def convert(job, files):
    for name, body in files.items():
        path = job.scratch / "output" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(body)


def test_downloads_the_model(job):
    job.run("download").assert_succeeded()
    assert contents(job.scratch / "model") == SMALL


def test_keeps_no_damaged_download(job, hub):
    hub.repositories[SOURCE].files["model.safetensors"] = b"WEIGHTS"
    job.run("download").assert_failed(1, "does not match its checksum")
    assert not list(job.scratch.rglob("*safetensors*"))


@pytest.mark.parametrize("input_deleted", [False, True])
def test_stores_the_output_with_the_sources_tokenizer(job, input_deleted):
    job.run("download").assert_succeeded()
    convert(job, {"deep/flywheel.bin": b"converted"})
    if input_deleted:
        shutil.rmtree(job.scratch / "model")
    job.run("store").assert_succeeded()
    assert job.stored() == {"deep/flywheel.bin": b"converted", "tokenizer.json": SMALL["tokenizer.json"]}
    assert json.loads(job.objects()["manifest.json"])["quantization"] == "s0"


def test_a_second_conversion_replaces_files_of_the_same_size(job):
    for body in (b"first", b"again"):
        convert(job, {"tokenizer.json": body})
        job.run("store").assert_succeeded()
        assert job.stored() == {"tokenizer.json": body}


@pytest.mark.parametrize("folder_made", [False, True])
def test_refuses_an_empty_output(job, folder_made):
    if folder_made:
        (job.scratch / "output" / "deep").mkdir(parents=True)
    job.run("store").assert_failed(3, "The converter wrote nothing")


def test_refuses_a_link_that_leads_nowhere(job):
    convert(job, {"flywheel.bin": b"converted"})
    (job.scratch / "output" / "config.json").symlink_to(job.scratch / "gone")
    job.run("store").assert_failed(3, "'config.json' is not a readable file")
