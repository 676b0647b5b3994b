import json

import pytest

from support.fake_hub import TOKEN
from support.job import SOURCE
from support.models import QUANTIZED, SMALL, record, without

COPY = "acme/model-FP8"


@pytest.fixture(autouse=True)
def order_with_organisation(job, environment, quantized_inputs):
    environment["HF_TOKEN"] = TOKEN
    job.publish(SMALL)
    job.order |= {"quantization": "fp8", "hub_organisation": "acme"}


def test_pushes_privately_in_one_commit_and_reuses_it_next_time(job, hub, quantized_inputs):
    job.run("upload").assert_succeeded()
    copy = hub.repositories[COPY]
    assert copy.private
    assert len(copy.commits) == 2
    assert QUANTIZED.items() <= copy.files.items()
    assert json.loads(copy.files["paddock.json"])["revision"] == job.order["revision"]
    job.run("upload", prefix="other/").assert_succeeded()
    assert len(quantized_inputs) == 1


def test_pushes_nothing_without_an_organisation(job, hub):
    job.run("upload", hub_organisation=None).assert_succeeded()
    assert {request.method for request in hub.requests} == {"GET"}


def test_replaces_its_own_copy_of_an_older_commit(job, hub):
    copy = hub.add(COPY, {"model.safetensors": b"old", "README.md": b"Ours"} | record(SOURCE, "older"), private=True)
    job.run("upload").assert_succeeded()
    assert without(copy.files, "paddock.json") == QUANTIZED | {"README.md": b"Ours"}


@pytest.mark.parametrize("exists", [False, True])
def test_stops_before_quantizing_without_the_right_to_push(job, hub, quantized_inputs, exists):
    hub.writable_owners.clear()
    if exists:
        hub.add(COPY, {}, private=True)
    job.run("upload").assert_failed(3, f"may not push to {COPY}")
    assert not quantized_inputs


@pytest.mark.parametrize(
    ("files", "private", "reason"),
    [
        ({"notes.txt": b"Mine"}, True, "it has content and no paddock.json"),
        (record("rival/model", "any"), True, "it was made from rival/model"),
        ({}, False, "it is public"),
    ],
)
def test_leaves_a_repository_that_is_not_its_own(job, hub, files, private, reason):
    copy = hub.add(COPY, files, private=private)
    assert f"not pushing to {COPY}: {reason}" in job.run("upload").assert_succeeded().log
    assert len(copy.commits) == 1
    assert job.stored() == QUANTIZED


@pytest.mark.parametrize("moment", [("GET", "model.safetensors"), ("POST", "/preupload/")])
def test_leaves_content_that_arrives_meanwhile(job, hub, moment):
    def someone_commits(request):
        hub.repositories[COPY].commit({"notes.txt": b"Mine"})
        return hub.answer(request)

    hub.interfere(*moment, someone_commits)
    assert "Warning" in job.run("upload").assert_succeeded().log
    assert hub.repositories[COPY].files == {"notes.txt": b"Mine"}


def test_a_failed_push_keeps_the_result(job, hub):
    hub.fail("POST", "/commit/", 403)
    assert f"the push to {COPY} failed" in job.run("upload").assert_succeeded().log
    assert job.stored() == QUANTIZED


def test_a_push_waits_for_the_hub(job, hub):
    hub.fail("POST", "/commit/", 503, times=2)
    job.run("upload").assert_succeeded()
    assert "paddock.json" in hub.repositories[COPY].files


@pytest.mark.parametrize(("length", "pushed"), [(92, True), (93, False)])
def test_a_name_too_long_for_the_hub_is_still_quantized(job, hub, length, pushed):
    job.publish(SMALL, name="maker/" + "m" * length)
    job.run("upload", quantization="fp8").assert_succeeded()
    assert job.stored() == QUANTIZED
    assert any("-FP8" in request.path for request in hub.requests) == pushed
    assert (f"acme/{'m' * length}-FP8" in hub.repositories) == pushed
