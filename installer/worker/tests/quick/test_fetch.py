import json

import pytest

from support.job import PREFIX, contents
from support.models import SMALL

FILES = SMALL | {"deep/more.json": b"{}", "empty.txt": b""}


@pytest.fixture(autouse=True)
def uploaded(job):
    job.publish(FILES)
    job.run("upload").assert_succeeded()
    job.order = {name: job.order[name] for name in ("bucket", "prefix", "path_style")}


def test_fetches_what_the_manifest_lists_and_no_more(job, s3):
    s3.put_object(Bucket=job.bucket, Key=PREFIX + "files/stray", Body=b".")
    s3.put_object(Bucket=job.bucket, Key=PREFIX.replace("-v1/", "-v10/") + "files/config.json", Body=b".")
    job.finish(job.start("fetch")).assert_succeeded()
    assert contents(job.scratch) == FILES
    assert {path.name for path in job.scratch.iterdir()} == {path.partition("/")[0] for path in FILES}


def test_completes_a_partial_folder(job, relay):
    (job.scratch / "config.json").write_bytes(FILES["config.json"])
    (job.scratch / "tokenizer.json").write_bytes(b"{")
    (job.scratch / ".model.safetensors.partial").write_bytes(b"left by a killed attempt")
    job.run("fetch").assert_succeeded()
    assert contents(job.scratch) == FILES
    assert not relay.seen("GET", "files/config.json")


@pytest.mark.parametrize(
    ("name", "cause"), [("manifest.json", "There is no manifest.json"), ("files/config.json", "config.json is missing")]
)
def test_says_what_is_missing(job, s3, name, cause):
    s3.delete_object(Bucket=job.bucket, Key=PREFIX + name)
    job.run("fetch").assert_failed(3, cause)


def test_a_missing_bucket(job):
    job.run("fetch", bucket="no-such-bucket").assert_failed(3, "NoSuchBucket")


def test_a_file_of_the_wrong_size(job, s3):
    s3.put_object(Bucket=job.bucket, Key=PREFIX + "files/config.json", Body=b"{}")
    job.run("fetch").assert_failed(3, "config.json has the wrong size")


def test_never_joins_two_versions_of_a_file(job, s3, relay):
    large = b"a" * 3_000_000
    job.publish({"model.safetensors": large})
    job.run("upload").assert_succeeded()

    def replace_it(request):
        s3.put_object(Bucket=job.bucket, Key=PREFIX + "files/model.safetensors", Body=large.upper())
        return relay.answer(request)

    relay.cut("files/model.safetensors", 2_000_000)
    relay.interfere("GET", "files/model.safetensors", replace_it)
    job.run("fetch").assert_failed(1, "PreconditionFailed")
    assert contents(job.scratch) == {}


@pytest.mark.parametrize("manifest", ["{", "[]", "{}", json.dumps({"files": [{"path": "../outside", "size": 0}]})])
def test_a_damaged_manifest(job, s3, manifest):
    s3.put_object(Bucket=job.bucket, Key=PREFIX + "manifest.json", Body=manifest)
    job.run("fetch").assert_failed(3, "is damaged")


def test_a_full_disk(job):
    job.publish({"model.safetensors": b"a" * 100_000})
    job.run("upload").assert_succeeded()
    (job.scratch / ".model.safetensors.partial").symlink_to("/dev/full")
    job.run("fetch").assert_failed(3, "disk is full")
