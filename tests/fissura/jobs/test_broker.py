from benchmarks.support.installation import Installation
from benchmarks.support.services import wait_until
from tests.fissura.jobs.gates import WITH_SAMPLE_JOBS, GatedJob


def test_a_worker_that_finishes_a_job_while_redis_is_down_takes_the_next(redis, tmp_path):
    env = WITH_SAMPLE_JOBS | {"FISSURA_LOG_LEVEL": "info"}
    with Installation(tmp_path, redis=redis, env=env) as site:
        (admin,) = site.create_users({"admin": "admin"})
        site.server = site.spawn("service", "model")

        def started_job():
            job = GatedJob(site, admin, on_model_queue=True)
            job.wait_for_start(1)
            return job

        # Twice, since Celery has room for a second message until it first reconnects.
        for _ in range(2):
            job = started_job()
            redis.stop()
            (job.gate / "open").touch()
            done = f"Job {job.id} is done"
            wait_until(lambda done=done: "refused" in site.log.partition(done)[2], "it to notice")
            redis.start()
        (started_job().gate / "open").touch()
