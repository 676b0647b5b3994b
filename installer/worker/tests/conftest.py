import os
from unittest import mock

# huggingface_hub reads these as it loads.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1", HF_HUB_DISABLE_PROGRESS_BARS="1")

import boto3
import pytest

pytest.register_assert_rewrite("support")

from support import minio  # noqa: E402
from support.fake_hub import FakeHub  # noqa: E402
from support.job import Job  # noqa: E402


@pytest.fixture(scope="session")
def minio_address(tmp_path_factory):
    with minio.running(tmp_path_factory.mktemp("minio")) as address:
        yield address


@pytest.fixture
def relay(minio_address):
    with minio.Relay(minio_address) as server:
        yield server


@pytest.fixture
def hub():
    with FakeHub() as server:
        yield server


@pytest.fixture
def environment(hub, relay):
    """No test sees the credentials or endpoints of whoever runs it."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("AWS_") and name != "HF_TOKEN"}
    settings = minio.KEYS | {
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "BOTO_CONFIG": os.devnull,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_ENDPOINT_URL": relay.url,
        "HF_ENDPOINT": hub.url,
        "no_proxy": ",".join(filter(None, ["127.0.0.1", os.environ.get("no_proxy")])),
    }
    with mock.patch.dict(os.environ, kept | settings, clear=True):
        yield os.environ


@pytest.fixture(scope="session")
def s3(minio_address):
    keys = {name.lower(): value for name, value in minio.KEYS.items()}
    return boto3.Session(**keys, region_name="us-east-1").client("s3", endpoint_url=f"http://{minio_address}")


@pytest.fixture
def job(tmp_path, environment, hub, s3, capsys):
    return Job(tmp_path, hub, s3, capsys)
