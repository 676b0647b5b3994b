def test_memory_does_not_grow_with_the_files(job, run_measured, environment, minio_address):
    environment["AWS_ENDPOINT_URL"] = f"http://{minio_address}"
    shard = bytes(500 * 2**20)
    job.publish({f"part-{number}.gguf": shard for number in range(4)})
    assert run_measured("upload", quantization="none")[1] < 400
    result, peak = run_measured("fetch")
    assert peak < 200
    assert [path.stat().st_size for path in result.scratch.iterdir()] == [len(shard)] * 4
