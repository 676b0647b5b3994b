"""What only a real process shows."""

import importlib.util
import io
import signal
import threading

import pytest

from paddock_worker.output import Progress, RedactedStream
from support.fake_hub import SIGNATURE, TOKEN
from support.job import PREFIX
from support.models import LARGE, SMALL


def test_sigterm_aborts_the_open_upload_and_ends_the_process(job, relay):
    sending, ended = threading.Event(), threading.Event()

    def never_answer(_):
        sending.set()
        ended.wait()

    job.publish(LARGE)
    relay.interfere("PUT", "partNumber=2", never_answer)
    process = job.start("upload")
    try:
        assert sending.wait(60)
        assert job.unfinished_uploads(PREFIX + "files/model.safetensors")
        process.terminate()
        assert job.finish(process).code == 128 + signal.SIGTERM
    finally:
        ended.set()
        process.kill()
    assert not job.unfinished_uploads(PREFIX + "files/model.safetensors")
    assert "manifest.json" not in job.objects()


def test_prints_no_signed_address(job, hub):
    job.publish(SMALL)
    hub.fail("GET", "/storage/", 503)
    hub.fail("GET", "/storage/", 418)
    result = job.finish(job.start("upload"))
    result.assert_failed(1, "/storage/")
    assert "The Hub is not answering" in result.log
    assert SIGNATURE not in result.log


def test_what_a_library_prints_is_redacted(monkeypatch):
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    printed = io.StringIO()
    RedactedStream(printed).write(f"Bearer {TOKEN} for 'https://me:word@store.test/a?{SIGNATURE}' failed")
    assert printed.getvalue() == "Bearer *** for 'https://store.test/a' failed"


def test_secrets_may_end_in_a_line_break(job, environment):
    environment["HF_TOKEN"] = TOKEN
    for name in ("HF_TOKEN", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        environment[name] += "\n"
    job.publish(SMALL, private=True)
    job.finish(job.start("upload")).assert_succeeded()


@pytest.mark.skipif(importlib.util.find_spec("torch") is not None, reason="needs an environment without the quantizers")
def test_an_image_without_the_quantizers_says_so(job):
    job.publish(SMALL)
    job.finish(job.start("upload", quantization="fp8")).assert_failed(3, "cannot load the quantizer")


def test_progress_comes_once_a_second_and_at_the_end(job, capsys):
    progress = Progress("upload", 10, "bytes", job.clock.now)
    for _ in range(10):
        job.clock.sleep(0.25)
        progress.add(1)
    assert [state["done"] for state in job.result(0, capsys.readouterr().out).progress("upload")] == [0, 4, 8, 10]
